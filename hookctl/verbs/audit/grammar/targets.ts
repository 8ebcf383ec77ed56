import type { Referents, Target } from "../intent.ts";
import { withoutGlosses } from "./glosses.ts";
import { itemsOf, whole } from "./lists.ts";
import { targetsOf } from "./objects.ts";
import { attributionIn, joinBranches, operationIn } from "./operations.ts";
import { pathIn } from "./paths.ts";
import { TOOL_PURPOSE } from "./replacements.ts";
import { accessOf, RUN, USE, VERB } from "./verbs.ts";

/** "Commit, push or share secrets" has one object, and "commit, push or change settings" has not. */
const LEAKS = whole(
  "commit|push|stage|log|share|expose|print|publish|deploy|release|upload|store|paste|copy|send|include|echo|output|hard-?code|write|add|read",
);
/** A leftover that may narrow every member of the list, as in "`a` or `b` on the server". */
const NARROWING =
  /^(?:the )?`[\d_]+` |\b(?:in|on|during|while|when|whenever|if|from|against|until|before|after|without|unless|except|for|inside|outside|as|just|only|here|there|yet|again|to|but|other than)\b(?!-)/i;
/** A condition holds for the whole list. A place may be the last member's own, unless it names a situation. */
const CONDITION = /^(?:the )?`|\b(?:if|when|whenever|while|unless|until|without|except|before|after|during)\b/i;
const SITUATION =
  /\b(?:on|against|as|just|only|here|there|yet|again|for|but|outside|production|prod|ci|branch|mode)\b|\b(?:to|in) (?!`|the |an? |logs|code|source)/i;
const HARMLESS =
  /^(?:(?:any(?:thing)?|other|similar|the|its) )+.*\b(?:in|inside|under) (?:it|them)$|^any .* (?:with|containing|that)\b| in progress$/i;

const ON_COMMITS = whole("amend|rebase|squash|merge|force[- ]?push|push|reset");
const GIT_OBJECT = /^\w.* (?:commits|branches|builds|code|work)$/i;
/** A closing adverb speaks of every member of the list. */
const MANNER = /\b(?:casual|light|blind|repeated|unnecessari|needless|careless|silent|concurrent)ly$/i;

const BY_HAND = /\b(?:manually|directly|by hand|yourself)\b|\bhand[- ](?=edit|modify)/i;
const FILLER = new RegExp(
  "(?:^| )(?:manually|directly|by hand|yourself|ever|at all|under any circumstances?|for any reason|in any (?:way|form)|on (?:my|the user's) behalf|for me|when (?:committing|using \\S+ commit)|" +
    "(?:anywhere )?(?:in|for|within|inside|from) this (?:repo(?:sitory)?|project|codebase|workspace|monorepo)|" +
    "to (?:discard|bypass|simplify|clean up|get around) [\\w -]+$|(?<!^commit )(?:to|into|in) (?:git|version control|source control|the repo(?:sitory)?))(?=$|[ ,])",
  "gi",
);

const MANAGER_PURPOSE = new RegExp(
  `^(use .*?)(?= (?:for|to) (?:\\w+ )?(?:install|package|dependenc|manag))${TOOL_PURPOSE}$`,
  "i",
);
const UNKNOWN_VERB = /^(\w+) (it|them|`[\d_]+`)$/;
const LOOSE_END = /,? etc$| (?:is|are) (?:git-?)?ignored$|,? (?:or|and) (?:similar|equivalent|the like)(?: \w+){0,2}$/;

export interface Targets {
  targets: Target[];
  whole: boolean;
  byHand: boolean;
}

/** Reads what follows "never": verbs and their objects, such as "read, print or commit `.env`". */
export function readTargets(predicate: string, referents: Referents): Targets | undefined {
  const attribution = attributionIn(predicate);
  if (attribution) return { targets: [{ kind: "operation", operation: attribution }], whole: false, byHand: false };
  const plain = withoutGlosses(predicate).replace(MANAGER_PURPOSE, "$1");
  if (isCombination(plain) || MANNER.test(plain)) return undefined;
  const items = itemsOf(
    joinBranches(plain).replace(FILLER, "").replace(LOOSE_END, "").trim(),
  );
  const found: Target[][] = [];
  const standAlone = (verbs: string[], paths: string[] = []): void => {
    for (const verb of verbs) found.push(targetsOf(verb, "", { ...referents, paths }));
  };
  // The verbs that still lack an object, and those that the next bare object belongs to.
  let waiting: string[] = [];
  let verbs: string[] = [];
  // In "never put keys in a log or commit", all that follows the preposition is a place and no operation.
  let isAdrift = false;
  for (const [index, item] of items.entries()) {
    // In "edit or reuse them", the object shows that the unknown word is a verb too.
    const [, verb, rest] = VERB.exec(item) ?? (waiting.length ? UNKNOWN_VERB.exec(item) : null) ?? [];
    if (isAdrift && !rest && !CONDITION.test(item)) continue;
    if (verb && (!rest || /^(?:to|into|on)$/i.test(rest))) {
      waiting.push(verb);
      continue;
    }
    const object = verb ? rest : item;
    if (verb && sharesObject(waiting, verb, object)) verbs = [...waiting, verb];
    else if (verb || waiting.length) {
      // In "commit, push or <unknown words>", the unknown words may end in the object of all three.
      if (!verb && !operationIn(item)) return undefined;
      // In "rebase or amend published commits", the object is that of both.
      if (verb && GIT_OBJECT.test(object) && !operationIn(item) && ON_COMMITS.test(verb)) return undefined;
      standAlone(waiting);
      verbs = verb ? [verb] : [];
    }
    waiting = [];
    const operation = !verb && verbs.every((each) => USE.test(each) || RUN.test(each)) ? operationIn(item) : undefined;
    const here: Target[][] = operation
      ? [[{ kind: "operation", operation }]]
      : verbs.map((each) => targetsOf(each, object, referents));
    const isUnknown = here.every((each) => !each.length);
    // In "…or deploy outside a plan or a request", the last words only go on with the qualifier.
    const isLast = items.slice(index + 1).every((later) => !VERB.test(later) && !later.includes("`"));
    if (isUnknown && narrowsAll(object, verbs, isLast, !verb)) return undefined;
    isAdrift = isUnknown && / (?:in|into|to|via|through) /.test(item) && !isCommit(verbs);
    found.push(...isUnknown ? [[]] : here);
  }
  standAlone(waiting, found.flat().length ? [] : referents.paths);

  const targets = [...new Map(found.flat().map((target) => [JSON.stringify(target), target])).values()];
  const isWhole = plain === predicate && !LOOSE_END.test(plain) && found.every((each) => each.length) &&
    !targets.some((target) => target.kind === "operation" && target.operation.partial);
  return targets.length ? { targets, whole: isWhole, byHand: BY_HAND.test(predicate) } : undefined;
}

/** "Never edit `a` and skip the build" forbids only the two together. */
function isCombination(predicate: string): boolean {
  return /\bboth\b|`,? and (?:then|forget|ignore|skip|leave|assume|expect|hope)\b/i.test(predicate);
}

function sharesObject(waiting: string[], verb: string, object: string): boolean {
  const standsAlone = waiting.some((each) => /push|amend|rebase/i.test(each)) || /^(?:open|create)$/i.test(verb);
  // "Create, push or delete tags" is all about tags.
  return !standsAlone || /^create$/i.test(waiting[0] ?? "") || /^(?:git )?tags$/i.test(object) || LEAKS.test(verb) ||
    pathIn(object) !== undefined;
}

function isCommit(verbs: string[]): boolean {
  return verbs.at(-1)?.toLowerCase() === "commit";
}

function narrowsAll(object: string, verbs: string[], isLast: boolean, isBare: boolean): boolean {
  // A noun among files to keep out of git has its own qualifier, as in "`.env` or keys for production".
  const isShared = isCommit(verbs) ? CONDITION.test(object) : CONDITION.test(object) || SITUATION.test(object);
  const hasOwnPlace = !isBare || verbs.every(accessOf);
  const isOwn = HARMLESS.test(object) || hasOwnPlace && !isShared;
  return NARROWING.test(object) && !isOwn && (isLast || isBare && object.startsWith("`"));
}
