import { distance } from "npm:fastest-levenshtein@1.0.16/esm/mod.js";

/** The choice that a word is most likely a slip for, if it is near enough to any. */
export function nearest(
  word: string,
  choices: readonly string[],
  within = word.length > 7 ? 3 : 2,
): string | undefined {
  const gaps = choices.map((choice) => distance(word.toLowerCase(), choice.toLowerCase()));
  const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
  return least <= within ? choices[gaps.indexOf(least)] : undefined;
}

/** A sentence that offers the nearest choice, or else gives the `advice`, which by default lists them all. */
export function suggestion(word: string, choices: readonly string[], advice?: string): string {
  const near = nearest(word, choices);
  return near === undefined ? advice ?? `Use one of: ${choices.join(", ")}.` : `Did you mean "${near}"?`;
}
