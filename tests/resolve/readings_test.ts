import { assert } from "../support/assert.ts";
import { effectsOfCommand, phrasesOf } from "../support/effects.ts";
import { prove } from "../support/language.ts";
import { testWith } from "../support/optional.ts";
import { spawn } from "../support/world.ts";

async function assertHolds(parts, stops, passes) {
  const trials = await prove({ id: "x", deny: "No.", ...parts, examples: { stops, passes } });
  assert.deepEqual(trials.filter(({ failure }) => failure), [], JSON.stringify(parts));
}

const programsOf = (command) => effectsOfCommand(command).flatMap(({ program }) => program ?? []);

Deno.test("a user's rule holds whether or not an unlisted flag takes a value", async () => {
  await assertHolds({ when: { runs: "git push origin main" } }, [
    "git --attr-source HEAD push origin main",
    "git push --recurse-submodules check --atomic origin main",
    "git push origin --signed no main",
  ], ["git push --atomic origin topic", "git --no-pager log push origin main"]);
  await assertHolds({ when: { runs: "pnpm run deploy:prod" } }, ["pnpm --store-dir /s deploy:prod"], []);
  await assertHolds({ when: { runs: "python tool.py deploy" } }, ["python tool.py --env prod deploy"], [
    "python tool.py --env prod status deploy",
  ]);
  await assertHolds({ when: { runs: "npm publish" } }, ["npm --otp 1 publish", "npm --tag test publish"], [
    "npm --foreground-scripts run publish",
  ]);
});

Deno.test("a second reading does not take an exception away", async () => {
  await assertHolds({ when: { runs: "git" }, unless: { runs: "git log|status" } }, ["git push"], [
    "git --no-optional-locks status",
    "git --literal-pathspecs log src",
  ]);
  await assertHolds({ when: { runs: "git push" }, unless: { runs: "git push origin topic" } }, [
    "git push --atomic upstream origin topic",
  ], ["git push --atomic origin topic"]);
});

Deno.test("a switch that is turned off meets only a pattern with its value", async () => {
  await assertHolds({ when: { runs: "deploy --prod" } }, ["deploy --prod", "deploy --prod=true", "deploy --prod=0"], [
    "deploy --prod=false",
  ]);
  for (const runs of ["deploy --verify=false", "deploy --verify false"]) {
    await assertHolds({ when: { runs } }, ["deploy --verify=false", "deploy --verify false"], ["deploy --verify"]);
  }
  await assertHolds({ when: { runs: "git commit -m" } }, ["git commit --message=false"], []);
});

Deno.test("a reading that shows nothing new adds no effect", () => {
  assert.deepEqual(phrasesOf("psql --echo-all shop app -c 'DROP TABLE a'", ["query"]).length, 1);
});

Deno.test("the readings of a command do not multiply", () => {
  const row = (count) => `uv run ${"--unlisted x ".repeat(count)}--switch rm -r src`;
  assert.ok(programsOf(row(2000)).includes("rm"));
  assert.equal(programsOf(row(2000)).length, programsOf(row(20)).length);
  // Each level may be skipped or entered, which makes over a million ways through.
  const nested = programsOf(`${"nohup --unlisted ".repeat(30)}rm -r src`);
  assert.ok(nested.includes("rm"));
  assert.ok(nested.length < 1000, `${nested.length} commands`);
});

Deno.test("cp -R with a trailing slash also counts as macOS does it", () => {
  const given = { files: { "dotfiles/.zshrc": "" } };
  const writes = (command) =>
    effectsOfCommand(command, given).flatMap(({ kind, path }) => kind === "write" ? path : []);
  assert.deepEqual(writes("cp -R dotfiles/ ~"), ["/home/dev/dotfiles", "/home/dev/.zshrc"]);
  assert.deepEqual(writes("cp -R dotfiles ~"), ["/home/dev/dotfiles"]);
});

testWith(["zsh"], "arrays and modifiers expand as in zsh", async () => {
  const setup = "list=(a/b.c d.tar.gz /e/f); f=/x/y.d/z.tar.gz; g=plain; two='p q'";
  const parameters = ["list", "list[1]", "list[3]", "list[-1]", "list[@]", "list[*]", "f", "g"];
  const words = parameters.flatMap((name) =>
    ["", ":h", ":t", ":r", ":e", ":h:t", ":r:r"].flatMap((modifier) => {
      const forms = [`$${name}${modifier}`, `\${${name}${modifier}}`, `x$${name}${modifier}/y`];
      // Quotes join an array before its modifiers apply, which is not followed.
      return /^list(?:\[\*\])?$/.test(name) && modifier ? forms : [...forms, `"$${name}${modifier}"`];
    })
  ).concat("${=two}", "$=two", '"${(@)list}"', "$list[9]");
  const show = `show() { for word in "$@"; do printf '%s\\1' "$word"; done; printf '\\2'; }`;
  const script = [show, setup, ...words.map((word) => `show ${word}`)].join("\n");
  const { stdout, stderr } = await spawn("zsh", ["-f"], { stdin: script, env: { PATH: Deno.env.get("PATH") } });
  assert.equal(stderr, "");
  const expected = stdout.split("\x02").map((line) => line.split("\x01").slice(0, -1));
  const wrong = words.flatMap((word, index) => {
    const run = effectsOfCommand(`${setup}; show ${word}`).findLast(({ program }) => program === "show");
    const actual = run.words.slice(1).map(({ text }) => text);
    return String(actual) === String(expected[index]) ? [] : `${word}: ${actual} ≠ ${expected[index]}`;
  });
  assert.deepEqual(wrong, []);
});

Deno.test("only the call's own shell and zsh scripts are read as zsh", () => {
  const body = "dirs=(a b); rm $dirs";
  const given = { files: { "bash.sh": `#!/bin/bash\n${body}`, "zsh.sh": `#!/usr/bin/env zsh\n${body}` } };
  const deletesSecond = (command) => effectsOfCommand(command, given).some(({ path }) => path?.endsWith("/b"));
  const commands = [body, "./zsh.sh", `zsh -c '${body}'`, "./bash.sh", `bash -c '${body}'`];
  assert.deepEqual(commands.map(deletesSecond), [true, true, true, false, false]);
});
