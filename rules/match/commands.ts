import { type Flag, memoize, type Run } from "../../lexer/mod.ts";
import type { OneOrMore } from "../language/rule.ts";
import { matchesWord } from "./text.ts";

/** The words of a command pattern. Quotes keep a word with spaces together. */
export const wordsOf: (pattern: string) => string[] = memoize((pattern) =>
  !pattern.includes('"') && !pattern.includes("'")
    ? pattern.split(" ").filter(Boolean)
    : (pattern.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"))
);

/** A pattern's first word, without folders. */
export function programPatternOf(pattern: string): string {
  const space = pattern.indexOf(" ");
  const first = space === -1 ? pattern : pattern.slice(0, space);
  return first.includes("/") ? first.replace(/[^|]*\//g, "") : first;
}

export function matchesCommand(patterns: OneOrMore<string>, run: Run): boolean {
  if (typeof patterns !== "string") return patterns.some((pattern) => matchesCommand(pattern, run));
  const program = programPatternOf(patterns);
  if (!run.names.some((name) => matchesWord(program, name))) return false;
  const words = wordsOf(patterns);
  const operands: string[] = [];
  let isDryRun = run.dryRun !== undefined;
  for (let index = 1; index < words.length; index++) {
    const word = words[index];
    if (word === "--") continue;
    if (word[0] !== "-" || word === "-") {
      operands.push(word);
      continue;
    }
    const flags = flagsMatching(word, run);
    if (flags.length === 0) return false;
    if (flags.includes(run.dryRun!)) isDryRun = false;
    // In `kubectl -n prod delete`, only the program knows that `prod` belongs to the flag.
    const next = words[index + 1];
    if (next === undefined || next[0] === "-" || word.includes("=")) continue;
    if (flags.some(({ value }) => value && matchesWord(next, value.text))) index++;
    else if (flags.some(({ maybeValue }) => maybeValue && matchesWord(next, maybeValue.text))) index++;
  }
  return !isDryRun && matchesOperands(operands, run);
}

export function hasFlag(patterns: OneOrMore<string>, run: Run): boolean {
  if (typeof patterns !== "string") return patterns.some((pattern) => hasFlag(pattern, run));
  return flagsMatching(patterns, run).length > 0;
}

/** The run's flags that meet a pattern such as `-f|--force`, `-rf` or `--context=prod*`. */
function flagsMatching(pattern: string, run: Run): Flag[] {
  const equals = pattern.indexOf("=");
  const name = equals === -1 ? pattern : pattern.slice(0, equals);
  const found = run.flags.filter(({ names, value, maybeValue }) => {
    const text = (value ?? maybeValue)?.text;
    return names.some((each) => matchesWord(name, each)) &&
      (equals === -1 || (text !== undefined && matchesWord(pattern.slice(equals + 1), text)));
  });
  if (found.length > 0 || run.flags.length < 2 || !/^-[a-z]{2,}$/i.test(pattern)) return found;
  const letters = [...pattern.slice(1)].map((letter) => flagsMatching(`-${letter}`, run));
  return letters.every((flags) => flags.length > 0) ? letters.at(-1)! : [];
}

/** Whether the patterns match the leading operands, passing over those that may be a flag's value. */
function matchesOperands(patterns: string[], run: Run): boolean {
  if (patterns.length === 0) return true;
  const doubtful = new Set(run.flags.map((flag) => flag.maybeValue));
  const afterGaps = (position: number): number[] =>
    patterns[position] === "**" ? [position, ...afterGaps(position + 1)] : [position];
  let positions = new Set(afterGaps(0));
  for (const [index, operand] of run.operands.entries()) {
    if (positions.size === 0 || positions.has(patterns.length)) break;
    const names = run.subcommands[index] ?? [operand.text];
    const next = new Set(doubtful.has(operand) ? positions : []);
    for (const position of positions) {
      const pattern = patterns[position];
      const reached = pattern === "**"
        ? position
        : names.some((name) => matchesWord(pattern, name))
        ? position + 1
        : -1;
      if (reached !== -1) afterGaps(reached).forEach((each) => next.add(each));
    }
    positions = next;
  }
  return positions.has(patterns.length);
}
