import type { Edit } from "../language/events.ts";
import type { Found } from "../secrets/values.ts";

/** What stands for a secret. The rule `mask-written` knows this form too. */
function maskFor(name: string): string {
  return `[hookctl masked: ${name}]`;
}

/**
 * The edits that hide the secrets in a text: in order, apart, and each within one line, so that lines keep their
 * numbers.
 */
export function masksOver(text: string, secrets: Found[]): (Edit & Found)[] {
  const merged: Found[] = [];
  for (const secret of secrets.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    // A key in JSON has all its lines on one.
    const continues = last?.name === secret.name && secret.start - last.end <= 4 &&
      /^(?:\\+[rn])+$/.test(text.slice(last.end, secret.start));
    if (last && (secret.start < last.end || continues)) last.end = Math.max(last.end, secret.end);
    else merged.push({ ...secret });
  }
  return merged.flatMap(({ name, start, end }) => {
    let at = start;
    return text.slice(start, end).split("\n").map((line) => {
      const edit = { name, start: at, end: at + line.length, text: maskFor(name) };
      at = edit.end + 1;
      return edit;
    });
  });
}
