import type { Span } from "../../lexer/mod.ts";
import { type Found, isPlaceholder } from "./values.ts";

/**
 * What may stand between two lines of a key: quotes, a line number, a file's name, or the headers of an encrypted key.
 */
const LONGEST_GAP = 240;

export function fencePattern(edge: "BEGIN" | "END"): string {
  return String.raw`-----${edge} [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----`;
}

/**
 * The lines of each private key, without its fences. One fence is enough, since `head` and `tail` cut off the other.
 * Code that parses keys, and docs that show them, have the fences alone.
 */
export function privateKeysIn(text: string): Found[] {
  if (!text.includes("PRIVATE KEY")) return [];
  const opens = new RegExp(`${fencePattern("BEGIN")}(?:(?!-----)[^])*$`);
  const closes = new RegExp(`^((?:(?!-----)[^])*)-?${fencePattern("END")}`);
  return blocksIn(text).flatMap((lines) => {
    const [{ start, end: firstEnd }] = lines;
    const { end } = lines.at(-1)!;
    const rest = closes.exec(text.slice(end, end + LONGEST_GAP))?.[1];
    if (rest === undefined && !opens.test(text.slice(Math.max(0, start - LONGEST_GAP), start))) return [];
    // Real keys hold long runs of `A`, which stand for zero bytes.
    const first = text.slice(start, Math.min(firstEnd + 3, start + 100)).replace(/A+/g, "A");
    if (isPlaceholder(first) || !/[A-Z].*[A-Z]/.test(first)) return [];
    // The last line may be of any length.
    const unescaped = rest?.replace(/\\+[rn]/g, (escape) => "\n".repeat(escape.length)) ?? "";
    const short = /[A-Za-z\d+/]{2,}={0,2}(?=["',; +]{0,4}[\r\n]| $)/.exec(unescaped);
    return short ? [...lines, { start: end + short.index, end: end + short.index + short[0].length }] : lines;
  }).map((line) => ({ ...line, name: "private key" }));
}

/** The long lines of base64, in groups that follow one another. */
function blocksIn(text: string): Span[][] {
  const blocks: Span[][] = [];
  let last = -Infinity;
  for (const { 0: line, index } of text.matchAll(/(?<![A-Za-z\d+/])[A-Za-z\d+/]{40}[A-Za-z\d+/]*={0,2}/g)) {
    // The `n` of an escaped line break is no part of the line.
    const start = text[index - 1] === "\\" ? index + 1 : index;
    if (start - last > LONGEST_GAP || text.slice(last, start).includes("-----")) blocks.push([]);
    blocks.at(-1)!.push({ start, end: last = index + line.length });
  }
  return blocks;
}
