import { isKnown } from "../../lexer/effects/value.ts";
import { assert } from "../support/assert.ts";
import { effectsOfCommand } from "../support/effects.ts";
import { seeded } from "../support/random.ts";
import { spawn } from "../support/world.ts";

const SETUP =
  `a=alpha; b='two  words'; c=' /usr/local/lib.tar.gz '; e=; unset u; list=(x 'y z' ''); set -- one 'two 2' ''`;

/** A word made of harmless pieces: it names no command but `echo` and `printf`. */
function wordOf({ pick, some, below }) {
  const name = () => pick(["a", "b", "c", "e", "u", "1", "2", "3", "4"]);
  const pattern = () =>
    pick(["a", "*a", "a*", "*/", "/*", ".*", "*.", "?", "[a-l]", "[!a]*", "o*s", "' '", '"*"', "l"]);
  const plainDefault = () => pick(["d", "'p q'", "p q", '"$a"', "$b", ""]);
  const expansion = () =>
    pick([
      () => `$${name()}`,
      () => `\${${name()}}`,
      () => `\${#${name()}}`,
      () => `\${${name()}${pick([":-", "-", ":+", "+"])}${plainDefault()}}`,
      () => `\${${name()}${pick(["#", "##", "%", "%%"])}${pattern()}}`,
      () =>
        `\${${name()}${pick(["/", "//", "/#", "/%"])}${pattern().replaceAll("/", "\\/")}/${pick(["R", "", "r s"])}}`,
      () => `\${${name()}:${pick(["0", "1", "3", " -2", "20"])}${pick(["", ":1", ":4"])}}`,
      () => `\${${name()}${pick(["^", "^^", ",,"])}}`,
      () =>
        pick([
          "$@",
          "$*",
          "$#",
          "${@:2}",
          "${list[@]}",
          "${list[*]}",
          "${list[1]}",
          "${#list[@]}",
          "${list[@]:1:1}",
          "$list",
        ]),
      () => `$(${pick(["echo", "echo -n", "printf %s", "printf '%s\\n'"])} ${pick(["w", '"$b"', "$b", "x y", "$a"])})`,
    ])();
  const piece = () =>
    pick([
      () => pick(["x", "y.z", "/", "-", "=", ":", "1", ",", "\\ ", "\\$", "\\'", "*", "é"]),
      () =>
        pick(["'s q'", "''", '""', `'"'`, `"'"`, '"d\\"q"', '"\\n"', "$'t\\tn'", "$'\\x41\\101'", "'$a'", "'{p,q}'"]),
      expansion,
      expansion,
      () => `"${some(1, 2, () => pick([expansion, expansion, () => " t "])()).join("")}"`,
      () =>
        pick([
          "{p,q}",
          "{p,}",
          "{1..3}",
          "{03..1}",
          "{a..e..2}",
          "{p,{q,r}s}",
          "{p}",
          "{}",
          "{p,'q r'}",
          "{p\\,q}",
          "{-1..1}",
        ]),
    ])();
  // A name must not run on into the letters that brace expansion or the next piece puts after it.
  const word = some(1, 3, piece).map((text) => text.replace(/^\$([a-z]+)$/, "${$1}")).join("");
  return below(12) === 0 ? `~/${word}` : word;
}

for (const [label, separators] of [["the usual separators", ""], ["IFS=/", "IFS=/;"], ["IFS=' .'", "IFS=' .';"]]) {
  Deno.test(`words expand as in bash, with ${label}`, async () => {
    const random = seeded(7);
    const commands = Array.from({ length: 1500 }, () => `show ${random.some(1, 2, () => wordOf(random)).join(" ")}`);
    const show = `show() { for word in "$@"; do printf '%s\\1' "$word"; done; printf '\\2'; }`;
    const script = ["set -f", show, SETUP, separators, ...commands].join("\n");
    const { stdout, stderr } = await spawn("bash", [], {
      stdin: script,
      env: { HOME: "/home/dev", LC_ALL: "C.UTF-8", PATH: Deno.env.get("PATH") },
    });
    assert.equal(stderr, "");
    const expected = stdout.split("\x02").map((line) => line.split("\x01").slice(0, -1));

    const wrong = [];
    let compared = 0;
    commands.forEach((command, index) => {
      const { words } = effectsOfCommand(`${SETUP}; ${separators} ${command}`).find((effect) =>
        effect.program === "show"
      );
      const actual = words.slice(1).map((word) => word.text);
      if (!actual.every(isKnown)) return;
      compared++;
      if (JSON.stringify(actual) !== JSON.stringify(expected[index])) {
        wrong.push({ command, actual, expected: expected[index] });
      }
    });
    assert.deepEqual(wrong.slice(0, 12).map((each) => JSON.stringify(each)), []);
    assert.ok(compared > 1450, `only ${compared} were known`);
  });
}
