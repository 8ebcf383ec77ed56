import { CODE } from "../prose/code-spans.ts";

/** A case-blind pattern over a whole text. */
export function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`, "i");
}

const SLASHED_WORDS = whole(
  "(?:(?:npm|npx|yarn|pnpm|bun|pip3?|poetry|conda|pipenv|commit|push|merge|amend|rebase|edit|modify|delete|read|write|tag|deploy|publish|stage|reset)(?:/|$)){2,}",
);

/** The members of "a, b or c". */
export function itemsOf(list: string): string[] {
  return list
    .replace(/\S+/g, (word) => SLASHED_WORDS.test(word) ? word.replaceAll("/", ", ") : word)
    .split(new RegExp(`,? (?:and/or|and then|then|or|and|nor|&|\\+|/) |, |(?<=${CODE})/|/(?=${CODE})`, "i"))
    .map((item) => item.trim())
    .filter(Boolean);
}

/** What `read` makes of each member, provided that it understands them all. */
export function readAll<T>(list: string, read: (item: string) => T | undefined): T[] | undefined {
  const values = itemsOf(list).map(read);
  return values.length && values.every((value) => value !== undefined) ? values : undefined;
}
