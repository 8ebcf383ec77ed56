import { LimitError, LIMITS } from "../../lexer/runtime/limits.ts";
import { parse, parsePrefix } from "../../lexer/shell/syntax/parse.ts";
import { ShellSyntaxError } from "../../lexer/effects/syntax-error.ts";
import { assert } from "../support/assert.ts";
import { BASH_CASES, INVALID_CASES, ZSH_CASES } from "./cases.ts";
import { nodesOf, outline } from "./outline.ts";
import { acceptedBy, BASH, ZSH } from "./shells.ts";

function outcome(text) {
  try {
    return [text, outline(parse(text))];
  } catch (error) {
    if (!(error instanceof ShellSyntaxError)) throw error;
    return [text, error.message, error.offset];
  }
}

for (
  const [name, cases, shell, valid] of [
    ["bash", BASH_CASES, BASH, true],
    ["zsh", ZSH_CASES, ZSH, true],
    ["invalid text", INVALID_CASES, BASH, false],
  ]
) {
  const texts = cases.map(([text]) => text);
  Deno.test(`the parser reads ${name}`, () => assert.deepEqual(texts.map(outcome), cases));
  Deno.test(`the real shell confirms the table of ${name}`, async () => {
    const accepted = await acceptedBy(shell, texts);
    assert.deepEqual(texts.filter((_, index) => accepted[index] !== valid), []);
  });
}

Deno.test("spans point into the whole text, also from backquotes and stripped heredocs", () => {
  const text = "x=1 a >b 2>&1 # c\nd `e \\$f \\`g h\\`` <<-E\n\t\t$(i j)\n\t$(k)\n\tE\nif l; then m; fi";
  const commands = [...nodesOf(parse(text), (node) => node.redirections)];
  assert.deepEqual(commands.map(({ start, end }) => text.slice(start, end)).sort(), [
    "d `e \\$f \\`g h\\`` <<-E",
    "e \\$f \\`g h\\`",
    "g h",
    "i j",
    "if l; then m; fi",
    "k",
    "l",
    "m",
    "x=1 a >b 2>&1",
  ]);
  const [{ target }] = nodesOf(parse(text), (node) => node.operator === "<<");
  assert.equal(text.slice(target.start, target.end), "\t\t$(i j)\n\t$(k)\n");
});

Deno.test("parsePrefix keeps the complete statements before an error", () => {
  const cases = [
    ["a\nb", "a; b"],
    ["a\nb <<E\nc\nE\nd 'e", "a; b <<«c\n»"],
    ["a\nif b; then c\n", "a"],
    ["a\nb )\nc", "a"],
    ["a *.b(N)\nc\n)", "a *.b(N); c"],
    [")", ""],
  ];
  assert.deepEqual(cases.map(([text]) => [text, outline(parsePrefix(text))]), cases);
});

Deno.test("deep nesting of any kind is refused, not a stack overflow", () => {
  const openers = ["(", "( ", "{ ", "$(", '"$(', "<(", "$((", "$[", "${a:-", '"${a:-', "${a[", "${ ", "if ", "while "];
  const more = ["a() ", "coproc ", "repeat 1 ", "for a (b) ", "case a in b) ", "a=($(", "[[ $(", "a <<E\n$("];
  for (const opener of [...openers, ...more]) assert.throws(() => parse(opener.repeat(5000)), LimitError, opener);
});

Deno.test("nested guesses at arithmetic are not repeated", () => {
  const text = `${"$((".repeat(30)}a${") )".repeat(30)}`;
  assert.equal(nodesOf(parse(text), (node) => node.subshell).size, 30);
});

Deno.test("text past the limits is refused, and large data is not", () => {
  assert.throws(() => parse("a".repeat(LIMITS.textLength + 1)), LimitError);
  assert.throws(() => parse("a ".repeat(LIMITS.nodes)), LimitError);
  const data = "a line of text, it is plain\n".repeat(250_000);
  for (const text of [`a <<E\n${data}E`, `a <<'E'\n${data}E`, `a '${data}'`, `a "${data}"`]) {
    assert.equal([...nodesOf(parse(text), (node) => node.quoted)][0].text, data);
  }
});
