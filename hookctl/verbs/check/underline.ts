import { positionAt, type Span } from "../../../lexer/mod.ts";
import { printable, type Secrets, withHidden } from "../../../rules/mod.ts";
import { styled } from "../../cli/terminal.ts";

/** How much of a long line is shown on each side of a span, and of the span itself. */
const MARGIN = 60;
const LONGEST_MARK = 160;

/** The line of a command that a span starts on, with the span underlined. */
export function underlined(command: string, { start, end }: Span, secrets: Secrets): string {
  const hidden = secrets.placesIn(command);
  const lineStart = command.lastIndexOf("\n", start - 1) + 1;
  const lineEnd = `${command}\n`.indexOf("\n", start);
  const shown = (from: number, to: number): string =>
    printable(withHidden(command, hidden, from, to)).replaceAll("\t", " ");
  const markEnd = Math.min(end, lineEnd);
  // The mark takes in a secret that it would cut through.
  const around = (at: number): Span | undefined => hidden.find((place) => place.start < at && at < place.end);
  const from = Math.max(lineStart, around(start)?.start ?? start);
  const to = Math.min(lineEnd, around(markEnd)?.end ?? markEnd);
  let [before, mark, after] = [shown(lineStart, from), shown(from, to), shown(to, lineEnd)];
  if (before.length > MARGIN) before = `…${before.slice(-MARGIN)}`;
  if (mark.length > LONGEST_MARK) [mark, after] = [mark.slice(0, LONGEST_MARK), "…"];
  if (after.length > MARGIN) after = `${after.slice(0, MARGIN)}…`;
  const number = command.trimEnd().includes("\n") ? `${positionAt(command, start).line}: ` : "";
  const carets = "^".repeat(Math.max(1, [...mark].length));
  return `  ${number}${before}${mark}${after}\n  ${" ".repeat(number.length + [...before].length)}${
    styled("red", carets)
  }`;
}
