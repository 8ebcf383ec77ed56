// TypeScript's types do nothing, and are stepped over.

import { is, type Token } from "./tokens.ts";

/** Bounds each look ahead, so that reading stays linear. */
const LONGEST_TYPE = 40;

/** The position after the `: Type` that stands at this one, if there is one. */
export function afterType(tokens: Token[], start: number): number {
  if (!is(tokens[start], ":")) return start;
  for (let at = start + 1; at < start + LONGEST_TYPE && tokens[at] && !is(tokens[at], ";"); at++) {
    if (is(tokens[at], "=>") || (is(tokens[at], "{") && !/^[<:|&,]$/.test(tokens[at - 1].text))) return at;
  }
  return start;
}

/** The position after the `!`, or the `<Type>` of a call, that stands at this one, if there is one. */
export function afterTypeSuffix(tokens: Token[], start: number): number {
  if (!tokens[start] || tokens[start].spaced) return start;
  if (is(tokens[start], "!")) return start + 1;
  for (let at = start, depth = 0; is(tokens[start], "<") && at < start + LONGEST_TYPE && tokens[at]; at++) {
    depth += is(tokens[at], "<") ? 1 : is(tokens[at], ">") ? -1 : 0;
    if (depth === 0) return is(tokens[at + 1], "(") || tokens[at + 1]?.kind === "string" ? at + 1 : start;
  }
  return start;
}
