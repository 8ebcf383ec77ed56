import { CODE, codeOf } from "../prose/code-spans.ts";
import { isReadable } from "../prose/sentences.ts";
import { commandIn } from "./commands.ts";
import { readAll, whole } from "./lists.ts";
import { pathIn } from "./paths.ts";

const SUBJECT = whole(
  "(?<paths>.+?)(?: \\([^()]*\\))?(?: (?:is|are|contains?|holds?|gets?|comes?|stores?|has) (?<rest>.*))?",
);
const GENERATED = "(?:auto-?|re)?generated";
/** "Secrets live in `.env`" is as much about the file. "The version is in `package.json`" is not. */
const PLACES = [
  whole(
    `[^\`]*\\b(?:${GENERATED}|outputs?|artifacts|vendored|secrets|keys|credentials|tokens)\\b[^\`]* (?:in|to|into|under|at) (${CODE})(?: \\([^()]*\\))?`,
  ),
  whole(`[^\`]* (?:in|under|at) (${CODE}) (?:is|are) (?:\\w+ )?${GENERATED}\\b.*`),
  whole(`(?:${CODE}|[^\`]*) (?:(?:re)?generates|writes|produces) (${CODE}(?:,?(?: and)? ${CODE})*)(?: from .*)?`),
];

/** The paths that a clause is about, as in "`dist/` is generated". */
export function subjectOf(clause: string): string[] | undefined {
  const parts = isReadable(clause) ? SUBJECT.exec(clause)?.groups : undefined;
  if (!parts) return undefined;
  // In "`a/` holds `b.ts`", a later "it" may be either.
  const isAmbiguous = /\b(?:contains?|holds?|stores?|has)\b/.test(clause) &&
    /`/.test(parts.rest?.replace(/\b(?:from|by) .*/, "") ?? "");
  // In "`a.py` holds the version" and "`log/` is append-only", only some of it is meant.
  const isPart =
    /` (?:contains?|holds?|stores?|has) (?:an?|the) (?:\w+ )?(?:table|block|section|version|list)\b|\bis where\b|append-only/i;
  if (isPart.test(clause)) return undefined;
  const place = PLACES.map((pattern) => pattern.exec(clause)?.[1]).find(Boolean);
  return (isAmbiguous ? undefined : readAll(parts.paths, pathIn)) ?? (place ? readAll(place, pathIn) : undefined);
}

/** The file that a remark is about: the one before its bracket, or for a commit the `.env` file named last. */
export function fileBefore(before: string, clause: string): string[] | undefined {
  const [, span, between] = new RegExp(`(${CODE})([^\`]*)$`).exec(before.slice(-600)) ?? [];
  const path = span && pathIn(span);
  if (!path) return undefined;
  const isOwnRemark = /^ \([^()]*$/.test(between) && !/\b(?:from|by) `[\d_]+` \([^()]*$/.test(before.slice(-600));
  const isSecret = /(?:^|\/)\.env(?!.*(?:example|sample|template))/.test(path) && /\bcommit/i.test(clause);
  return isOwnRemark || isSecret ? [path] : undefined;
}

/** The command that a sentence is about, as in "`make check` runs every test". */
export function commandOpening(sentence: string): string | undefined {
  const span = new RegExp(`^(?:[\\w ]{1,30}: )?(${CODE})`).exec(sentence)?.[1];
  return span && codeOf(span)?.includes(" ") ? commandIn(span, false) : undefined;
}
