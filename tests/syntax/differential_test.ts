import { parse } from "../../lexer/shell/syntax/parse.ts";
import { ShellSyntaxError } from "../../lexer/effects/syntax-error.ts";
import { assert } from "../support/assert.ts";
import { seeded } from "../support/random.ts";
import { BASH_CASES } from "./cases.ts";
import { composed, mutated } from "./generate.ts";
import { nodesOf } from "./outline.ts";
import { acceptedBy, BASH, ZSH } from "./shells.ts";

function parses(text) {
  try {
    return !!parse(text);
  } catch (error) {
    if (error instanceof ShellSyntaxError) return false;
    throw error;
  }
}

/** Broken text after these gets past `bash -n`, which only counts the brackets. The parser may refuse it at once. */
const CHECKED_LATE = /[$<>]\(\(|for \(\(|[?*+@!]\(/;

Deno.test("the parser and the real shells agree on which generated texts are valid", async () => {
  const random = seeded(1);
  const texts = Array.from({ length: 800 }, () => mutated(random, composed(random)));
  const valid = await acceptedBy(BASH, texts);
  assert.ok(valid.filter(Boolean).length > texts.length / 4);
  assert.deepEqual(texts.filter((text, index) => valid[index] && !parses(text) && !CHECKED_LATE.test(text)), []);

  // The grammar for zsh is a little looser than zsh's own.
  const extra = texts.filter((text, index) => !valid[index] && parses(text));
  const validInZsh = await acceptedBy(ZSH, extra);
  const tooLoose = extra.filter((_, index) => !validInZsh[index]);
  assert.ok(tooLoose.length <= texts.length / 50, JSON.stringify(tooLoose));
});

/** The words of each simple command as written, or nothing where shfmt cannot parse the text. */
async function commandsByShfmt(text) {
  const child = new Deno.Command("shfmt", {
    args: ["--to-json", "-ln", "bash"],
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const bytes = new TextEncoder().encode(text);
  const [{ success, stdout }] = await Promise.all([child.output(), new Blob([bytes]).stream().pipeTo(child.stdin)]);
  if (!success) return;
  const source = (node) => new TextDecoder().decode(bytes.subarray(node.Pos.Offset, node.End.Offset));
  const tree = JSON.parse(new TextDecoder().decode(stdout));
  return [...nodesOf(tree, (node) => /^(CallExpr|DeclClause|LetClause)$/.test(node.Type))].map((node) => [
    ...(node.Assigns ?? []).map(source),
    ...(node.Type === "LetClause" ? ["let", ...node.Exprs.map(source)] : node.Variant ? [node.Variant.Value] : []),
    ...(node.Args ?? []).map(source),
  ]);
}

function commandsByParser(text) {
  return [...nodesOf(parse(text), (node) => node.type === "simple")]
    .map(({ assignments, words }) => [...assignments, ...words].map(({ start, end }) => text.slice(start, end)))
    .filter((words) => words.length);
}

async function compareWithShfmt(texts) {
  const valid = await acceptedBy("bash", texts);
  const accepted = texts.filter((_, index) => valid[index]);
  assert.deepEqual(accepted.filter((text) => !parses(text)), []);
  const sorted = (commands) => JSON.stringify(commands.map((words) => JSON.stringify(words)).sort());
  const figures = { texts: texts.length, valid: accepted.length, compared: 0, commands: 0, differing: [] };
  for (const text of accepted) {
    const expected = await commandsByShfmt(text);
    if (!expected) continue;
    figures.compared++;
    figures.commands += expected.length;
    if (sorted(commandsByParser(text)) !== sorted(expected)) figures.differing.push(text);
  }
  return figures;
}

/** Where shfmt departs from bash, or counts offsets in its own way. */
const SHFMT_QUIRKS = [
  "a # b \\\nc",
  "!(a)",
  "time -p a | time b",
  'a `b \\`c\\` \\$d` "`e \\"f\\"`"',
  `a "\${b:-'$(c)'}"`,
];

Deno.test("simple commands agree with shfmt", async () => {
  const texts = BASH_CASES.map(([text]) => text).filter((text) => !SHFMT_QUIRKS.includes(text));
  const { compared, differing } = await compareWithShfmt(texts);
  assert.deepEqual(differing, []);
  assert.ok(compared > texts.length * 0.75);
});

const corpus = Deno.env.get("HOOKCTL_CORPUS");

Deno.test("simple commands agree with shfmt on the JSONL file in HOOKCTL_CORPUS", { ignore: !corpus }, async () => {
  const texts = Deno.readTextFileSync(corpus).trim().split("\n").map((line) => JSON.parse(line).command);
  const figures = await compareWithShfmt(texts);
  console.log(figures);
  assert.deepEqual(figures.differing, []);
});
