import { printable } from "../../rules/mod.ts";
import { styleText } from "./platform.ts";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan" | "underline";

/** Noncharacters mark styles until `print`, so that it can escape every control character of the text first. */
const STYLED = /\uFDD1(\w+)\uFDD2([^\uFDD1\uFDD3]*)\uFDD3/g;
const STYLES = /^(?:bold|dim|red|green|yellow|cyan|underline)$/;
const MARKS = /\uFDD1\w+\uFDD2|[\uFDD3-\uFDD5]/g;
export const UNBROKEN = /\uFDD4([^\uFDD4\uFDD5]*)\uFDD5/g;

/** Text to be shown in a style, on a terminal. Styles do not nest. */
export function styled(style: Style, text: string): string {
  return `\uFDD1${style}\uFDD2${text}\uFDD3`;
}

/** Text whose lines are never wrapped: code, a diff, or a command to copy. */
export function unbroken(text: string): string {
  return text.replace(UNBROKEN, "$1").replace(/[^\n]+/g, "\uFDD4$&\uFDD5");
}

/** What a part of a marked text shows, even where it holds half of a style. */
export function unmarked(text: string): string {
  return printable(text).replace(MARKS, "");
}

export function rendered(text: string, inColour: boolean): string {
  return printable(text).replace(UNBROKEN, "$1").replace(
    STYLED,
    (_, style: Style, inner: string) =>
      inColour && styleText && STYLES.test(style) ? styleText(style, inner, { validateStream: false }) : inner,
  );
}
