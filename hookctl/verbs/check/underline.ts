import { positionAt, type Span } from "../../../lexer/mod.ts";
import { printable, type Secrets, withHidden } from "../../../rules/mod.ts";
import { columns, styled, unbroken } from "../../cli/terminal.ts";

/** How much of a long line is shown before a span, at least. */
const LEAST_MARGIN = 12;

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
  const number = command.trimEnd().includes("\n") ? `${positionAt(command, start).line}: ` : "";
  // The carets must stay under their text, so a long line is cut, the marked part last.
  const room = columns() - `  ${number}`.length;
  const margin = Math.max(LEAST_MARGIN, Math.floor((room - mark.length) / 2), room - mark.length - after.length);
  if (before.length > margin) before = `…${before.slice(1 - margin)}`;
  const rest = room - before.length;
  if (mark.length + after.length > rest) {
    [mark, after] = [mark.slice(0, rest - 1), `${after.slice(0, Math.max(0, rest - 1 - mark.length))}…`];
  }
  const carets = "^".repeat(Math.max(1, [...mark].length));
  const indent = " ".repeat(number.length + [...before].length);
  return unbroken(`  ${number}${before}${mark}${after}\n  ${indent}${styled("red", carets)}`);
}
