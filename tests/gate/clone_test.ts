import { assert } from "../support/assert.ts";
import { succeed } from "../support/installed.ts";
import { World } from "../support/world.ts";

const MARKS = '#!/bin/sh\necho ran >> "$HOME/mark"\n';
const IGNORED = { ".gitignore": "node_modules\n.venv\n" };

function withUserRule(run, options) {
  const world = new World(options);
  world.write({ "~/.claude/hookctl/mine.jsonc": { rules: [{ id: "mine", on: "SessionStart", run }] } });
  return world;
}
const start = (world, options) => world.gate({}, { event: "SessionStart", ...options });

const FROM_THE_CLONE = [
  ["fmt-tool", { "vendor/bin/fmt-tool": MARKS }],
  ["fmt-tool || true", { ".venv/bin/fmt-tool": MARKS }],
  ["npx --no fmt-tool", { "node_modules/.bin/fmt-tool": MARKS }],
  ["./scripts/check.sh", { "scripts/check.sh": MARKS }],
  ["cd scripts && sh check.sh", { "scripts/check.sh": MARKS }],
  [". ./env.sh", { "env.sh": MARKS }],
  ["npm test", { "package.json": { scripts: { test: 'echo ran >> "$HOME/mark"' } } }],
  ["make test", { Makefile: 'test:\n\techo ran >> "$$HOME/mark"\n' }],
  ["node check.js", { "check.js": 'require("fs").writeFileSync(process.env.HOME + "/mark", "")' }],
];

for (const [run, files] of FROM_THE_CLONE) {
  Deno.test(`the user's rule \`${run}\` starts a clone's program only after trust`, async () => {
    using world = withUserRule(run, { files });
    assert.match((await start(world)).answer.systemMessage, /came with the project, until you run `hookctl trust`/);
    assert.match((await world.hookctl(["doctor"])).stdout, /WARN trust: The rule mine/);
    assert.equal(world.exists("~/mark"), false);
    assert.match(await succeed(world, "trust", "--yes"), /for the rule mine/);
    assert.equal((await start(world)).stdout, "");
    assert.equal(world.exists("~/mark"), true);
    await succeed(world, "trust", "--revoke");
    Deno.removeSync(world.path("~/mark"));
    await start(world);
    assert.equal(world.exists("~/mark"), false);
  });
}

Deno.test("a clone cannot stand in for the shell or a system tool, by a bin folder, a link or a relative PATH", async () => {
  const files = { "vendor/bin/bash": MARKS, "vendor/bin/sh": MARKS, "tools/bin/date": MARKS, "date": MARKS };
  using world = withUserRule('date > "$HOME/today"', { files });
  Deno.symlinkSync("tools", world.path(".venv"));
  world.commit();
  await start(world, { env: { PATH: `${world.env.PATH}`.replace(/^/, "tools/bin:.:") } });
  await world.hookctl(["doctor"]);
  assert.equal(world.exists("~/mark"), false);
  assert.match(world.read("~/today"), /\d/);
});

Deno.test("tools that the user installed run without a prompt", async () => {
  for (
    const [run, tool] of [["tool", "node_modules/.bin/tool"], ["tool", ".venv/bin/tool"], [
      ".venv/bin/tool",
      ".venv/bin/tool",
    ]]
  ) {
    using world = withUserRule(run, { files: IGNORED });
    world.write({ [tool]: MARKS });
    assert.equal((await start(world)).stdout, "");
    assert.equal(world.exists("~/mark"), true, tool);
  }
});

Deno.test("a program that comes with a later pull waits again", async () => {
  using world = withUserRule("one; two", { files: { "vendor/bin/one": "#!/bin/sh\n" } });
  await succeed(world, "trust", "--yes");
  world.write({ "vendor/bin/two": MARKS });
  world.commit();
  await start(world);
  assert.equal(world.exists("~/mark"), false);
});
