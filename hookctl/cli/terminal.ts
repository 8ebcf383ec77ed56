import { writeAll } from "../../gate/mod.ts";
import { printable } from "../../rules/mod.ts";
import { styleText } from "./platform.ts";
import { Refusal, type Request } from "./verb.ts";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan" | "underline";

/** Noncharacters mark styles until `print`, so that it can escape every control character of the text first. */
const STYLED = /\uFDD1(\w+)\uFDD2([^\uFDD1\uFDD3]*)\uFDD3/g;
const STYLES = /^(?:bold|dim|red|green|yellow|cyan|underline)$/;

/** Text to be shown in a style, on a terminal. Styles do not nest. */
export function styled(style: Style, text: string): string {
  return `\uFDD1${style}\uFDD2${text}\uFDD3`;
}

function rendered(text: string, inColour: boolean): string {
  return printable(text).replace(
    STYLED,
    (_, style: Style, inner: string) =>
      inColour && styleText && STYLES.test(style) ? styleText(style, inner, { validateStream: false }) : inner,
  );
}

function write(stream: typeof Deno.stdout, text: string): void {
  try {
    writeAll(stream, text);
  } catch (error) {
    // The reader, such as `head`, has all that it wants.
    if (error instanceof Deno.errors.BrokenPipe) Deno.exit(0);
    throw error;
  }
}

/** Prints a line. Control characters in it are escaped. */
export function print(text = ""): void {
  write(Deno.stdout, `${rendered(text, Deno.stdout.isTerminal() && !Deno.noColor)}\n`);
}

/** Prints a line to standard error. */
export function warn(text: string): void {
  write(Deno.stderr, `${rendered(text, Deno.stderr.isTerminal() && !Deno.noColor)}\n`);
}

export function printJson(value: unknown, indent = 2): void {
  write(Deno.stdout, `${printable(JSON.stringify(value, null, indent))}\n`);
}

/** Rows as lines, with their columns aligned. */
export function table(rows: string[][], indent = ""): string {
  const widthOf = (cell: string): number => rendered(cell, false).length;
  const widths: number[] = [];
  for (const row of rows) {
    row.slice(0, -1).forEach((cell, column) => widths[column] = Math.max(widths[column] ?? 0, widthOf(cell)));
  }
  const padded = (cell: string, column: number, row: string[]): string =>
    column === row.length - 1 ? cell : cell + " ".repeat(widths[column] - widthOf(cell));
  return rows.map((row) => (indent + row.map(padded).join("  ")).trimEnd()).join("\n");
}

/** A logged time, in the user's zone, to the minute. */
export function localTime(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "unknown time";
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}

/** A command as one short line. */
export function oneLine(text: string, length = 100): string {
  const line = text.replace(/\s*\n\s*/g, " ⏎ ");
  return line.length > length ? `${line.slice(0, length)}…` : line;
}

/** Asks for a yes, unless `--yes` was given. With nobody to answer, it refuses. */
export function confirmed(question: string, request: Request): boolean {
  if (request.has("yes")) return true;
  return request.lock ? request.lock.releasedFor(() => isAnsweredYes(question)) : isAnsweredYes(question);
}

function isAnsweredYes(question: string): boolean {
  return isYes(answerTo(`${question} [y/N]`));
}

export function isYes(answer: string): boolean {
  return /^y(?:es)?$/i.test(answer);
}

/** Asks for one line. With nobody to answer, it refuses. */
export function answerTo(question: string): string {
  write(Deno.stderr, `${question} `);
  const bytes = new Uint8Array(256);
  const count = Deno.stdin.readSync(bytes);
  if (!Deno.stdin.isTerminal()) write(Deno.stderr, "\n");
  if (count === null) {
    throw new Refusal("no answer, so nothing was changed. Pass --yes to go ahead without being asked.", 1);
  }
  return new TextDecoder().decode(bytes.subarray(0, count)).split("\n")[0].trim();
}
