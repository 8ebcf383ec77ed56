/** Files are compared by this many of their first bytes. */
export const LONGEST_COMPARED = 1 << 20;

/** The share of a text's distinct words that a new version lacks. Words, unlike lines, survive a formatter. */
export function shareOfWordsLost(before: string, after: string): number {
  const [old, kept] = [before, after].map((text) => new Set(text.match(/[\w\u0080-\uffff]+/g)));
  let lost = 0;
  for (const word of old) if (!kept.has(word)) lost++;
  return lost / (old.size || 1);
}

/** Whether a version that has lost this share is another text, and not an edit of the old one. */
export function isReplaced(share: number): boolean {
  return share > 0.5;
}
