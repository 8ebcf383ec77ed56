import { memoize } from "../../lexer/mod.ts";
import { privateKeysIn } from "./private-keys.ts";
import { LONGEST_HINTED } from "./search.ts";
import { TOKEN_SHAPES } from "./token-shapes.ts";
import { type Found, isPlaceholder } from "./values.ts";

const sticky = memoize((source) => new RegExp(source, "y"));
/** An escape, a percent code or a colour ends in a letter or digit, and is still no part of the next word. */
const ENDS_IN_CODE = /(?:\\[nrt]|\\u[\da-f]{4}|%[\da-f]{2}|\[[\d;]*[mK])$/i;

/** Whether the text holds a token of a known shape or a private key. */
export function hasToken(text: string): boolean {
  return tokensIn(text).length > 0 || privateKeysIn(text).length > 0;
}

/** The tokens that an issuer has made. Placeholders are none. */
export function tokensIn(text: string): Found[] {
  return tokenShapesIn(text).filter(({ start, end }) => isIssued(text.slice(start, Math.min(end, start + 300))));
}

/** All that has the shape of a token. */
export function tokenShapesIn(text: string): Found[] {
  const shapes = new Map<string, [name: string, rest: string]>();
  // Most texts hold no prefix, and for those no pattern is compiled.
  for (const [name, prefixes, rest] of TOKEN_SHAPES) {
    for (const prefix of prefixes.split(" ")) {
      if (text.length > LONGEST_HINTED || text.includes(prefix)) shapes.set(prefix, [name, rest]);
    }
  }
  if (shapes.size === 0) return [];
  const longestFirst = [...shapes.keys()].sort((a, b) => b.length - a.length);
  const prefixes = new RegExp(longestFirst.join("|").replaceAll(".", "\\."), "g");
  const found: Found[] = [];
  for (let match; (match = prefixes.exec(text));) {
    const { 0: prefix, index } = match;
    const [name, rest] = shapes.get(prefix)!;
    if (prefix[0] !== "." && !startsWord(text, index)) continue;
    const pattern = sticky(rest);
    pattern.lastIndex = prefixes.lastIndex;
    const after = pattern.exec(text);
    if (!after) continue;
    const start = after[1] === undefined ? index : after.index + after[1].length;
    found.push({ name, start, end: prefixes.lastIndex = pattern.lastIndex });
  }
  return found;
}

function startsWord(text: string, at: number): boolean {
  return !/\w/.test(text[at - 1] ?? "") || ENDS_IN_CODE.test(text.slice(Math.max(0, at - 20), at));
}

/** A long name such as `sk-toggleable__label-arrow` has the shape too, but no long stretch that is not a word. */
function isIssued(token: string): boolean {
  const stretches = token.match(/[A-Za-z\d]{10,}/g) ?? [];
  // In base64, zero bytes are a run of `A`.
  return stretches.some((stretch) => /\d|[A-Z].*[A-Z]/.test(stretch)) &&
    !isPlaceholder(token.length > 100 ? token.replace(/(?<!A{30})A{1,30}/g, "A") : token);
}
