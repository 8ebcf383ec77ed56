import type { Hunk } from "./effect.ts";
import { UNKNOWN } from "./value.ts";

/** A text after the hunks of a patch. It is unknown if one of them does not fit. Blanks around a line do not count. */
export function patched(text: string, hunks: Hunk[]): string {
  const lines = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  const joined = (some: string[]): string => `\n${some.map((line) => `${line.trim()}\n`).join("")}`;
  const whole = joined(lines);
  const parts: string[][] = [];
  const appended: string[][] = [];
  let offset = 0;
  let line = 0;
  /** Goes past the next place that has these lines, and puts others there. */
  const replace = (before: string[], after?: string[], isAtEnd?: boolean): boolean => {
    const sought = joined(before);
    const found = whole.indexOf(sought, isAtEnd ? Math.max(offset, whole.length - sought.length) : offset);
    if (found === -1) return false;
    const start = line + whole.slice(offset, found).split("\n").length - 1;
    parts.push(lines.slice(line, start), after ?? lines.slice(start, start + before.length));
    line = start + before.length;
    offset = found + sought.length - 1;
    return true;
  };
  for (const { below, before, after, isAtEnd } of hunks) {
    if (below !== undefined && !replace([below])) return UNKNOWN;
    if (before.length === 0) appended.push(after);
    else if (!replace(before, after, isAtEnd)) return UNKNOWN;
  }
  return [...parts, lines.slice(line), ...appended].flat().map((each) => `${each}\n`).join("");
}
