import type { PathAccess } from "../intent.ts";
import { whole } from "./lists.ts";

const ACCESS: Record<PathAccess, string> = {
  edit:
    "make (?:any )?(?:manual |direct )?(?:changes|edits) (?:to|in)|write (?:to|into|in|under)|(?:hand[- ])?(?:edit|modify|write|patch)|change|touch|alter|update|overwrite|mutate",
  delete: "delete from|delete|remove|wipe",
  read: "read from|look (?:at|in|into)|read|open|print|cat|view|display|access|inspect",
  commit: "commit|stage|check in|track",
};
const RUNNING = "run|execute|invoke|start|launch";
const USING = "use|call|pass|do|perform";
const OTHERS =
  "force[- ]?push|push|merge|amend|rebase|reset|stash|create|make|add|install|introduce|upgrade|skip|bypass|publish|deploy|release|tag|log|share|expose|move|rename|copy|" +
  "store|paste|upload|switch|rewrite|close|hard-?code|include|echo|output|reformat|format|clean|squash|generate|regenerate|replace|pull|send|disable|" +
  "apply|restart|stop|kill|put|leak|reveal|revert|discard|mention|work";
const VERBS = [...Object.values(ACCESS), RUNNING, USING, OTHERS].join("|");

export const RUN = whole(RUNNING);
export const USE = whole(USING);
/** A known verb, and its object. */
export const VERB = whole(`(${VERBS})(?: (.+))?`);

export function accessOf(verb: string): PathAccess | undefined {
  return (Object.keys(ACCESS) as PathAccess[]).find((access) => whole(ACCESS[access]).test(verb));
}

/** Turns "committing", "edited" and "any direct pushes to" into the verbs, and gives a bare command one. */
export function inBaseForm(predicate: string): string {
  return predicate
    .replace(/^(?:(?:before|any|every|each|all|direct) )+/i, "")
    .replace(
      /(?<=^|, |\/|\b(?:or|and|before|manually|directly|git) |\b(?:hand|force|auto)[- ])(?!generated)[a-z]+(?:ing|ed)\b/gi,
      (word) => {
        const stem = word.replace(/(?:ing|ed)$/i, "").replace(/i$/i, "y");
        return [stem, `${stem}e`, stem.slice(0, -1)].find((form) => VERB.test(form) || form === "check") ?? word;
      },
    )
    .replace(/\b(or|and|,) before /gi, "$1 ")
    .replace(/(?<=^|\bor |\band |force[- ])(commit|push)e?s(?=$| (?:directly|straight|to|on|or|and)\b)/gi, "$1")
    .replace(/^(?:manual )?(?:changes|edits|modifications) (?:to|in|under) /i, "edit ")
    .replace(/^runs /i, "run ")
    .replace(/^add (?=`[\d_]+` to (?:git|version control)$)/i, "commit ")
    .replace(/^`/, "use `");
}
