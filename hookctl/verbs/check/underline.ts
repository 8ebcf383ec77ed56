import { positionAt, type Span } from "../../../lexer/mod.ts";
import { printable, redacted } from "../../../rules/mod.ts";
import { styled } from "../../cli/terminal.ts";

/** How much of a long line is shown on each side of a span, and of the span itself. */
const MARGIN = 60;
const LONGEST_MARK = 160;

/** The line of a command that a span starts on, with the span underlined. */
export function underlined(command: string, { start, end }: Span): string {
  const lineStart = command.lastIndexOf("\n", start - 1) + 1;
  const lineEnd = `${command}\n`.indexOf("\n", start);
  const shown = (from: number, to: number): string =>
    printable(redacted(command.slice(from, to))).replaceAll("\t", " ");
  const markEnd = Math.min(end, lineEnd);
  const line = shown(lineStart, lineEnd);
  let [before, mark, after] = [shown(lineStart, start), shown(start, markEnd), shown(markEnd, lineEnd)];
  // A secret that the span cuts through is recognised only in the whole line.
  if (before + mark + after !== line) [before, mark, after] = ["", line, ""];
  if (before.length > MARGIN) before = `…${before.slice(-MARGIN)}`;
  if (mark.length > LONGEST_MARK) [mark, after] = [mark.slice(0, LONGEST_MARK), "…"];
  if (after.length > MARGIN) after = `${after.slice(0, MARGIN)}…`;
  const number = command.trimEnd().includes("\n") ? `${positionAt(command, start).line}: ` : "";
  const carets = "^".repeat(Math.max(1, [...mark].length));
  return `  ${number}${before}${mark}${after}\n  ${" ".repeat(number.length + [...before].length)}${
    styled("red", carets)
  }`;
}
