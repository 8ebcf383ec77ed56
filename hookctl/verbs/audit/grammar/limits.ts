import type { Intent } from "../intent.ts";
import { whole } from "./lists.ts";

const NOT_IN_FORCE =
  /\bno longer\b|^(?:bad|wrong|myth|previously|formerly)$|\b(?:old|former|previous) (?:rule|guide|advice)|\b(?:apply|applies) only\b|(?<!-)\bonly$/i;
/** A kind of task or of reader. */
const OCCASION =
  /(?<!\b(?:code|making|all|any|your|and|of|verifying|validating|committing)) (?:changes|tasks|builds|users|contributors)$|^(?:release process|code review|working offline)$|^(?:adding|upgrading|creating|migrating|releasing) (?!dependenc|commits|packages)/i;
const PART = /^(?:the )?(?:front-?end|back-?end|mobile|ios|android|docker image|`[\d_]+`)$/i;

/** A heading or label withdraws an instruction, or keeps it to an occasion or a part of the project. */
export function labelLimits(label: string, intent: Intent, isInline: boolean): boolean {
  const words = label.replace(/^[^\p{L}`]+|[^\p{L}`]+$/gu, "");
  if (NOT_IN_FORCE.test(words)) return true;
  // A path says for itself which part it is about.
  if (intent.kind === "ban" && intent.targets.every(({ kind }) => kind === "path")) {
    return !intent.byHand && intent.targets.some((each) => each.kind === "path" && each.access === "edit") &&
      OCCASION.test(words);
  }
  return OCCASION.test(words) || isInline && PART.test(words) && (intent.kind === "ban" || !words.includes("`"));
}

const ABOUT_THE_RULE =
  /\b(?:this|that|it)(?: rule)? (?:only |does not |doesn't )?appl(?:y|ies)\b|^(?:skip|ignore) (?:this|it|that)\b|^(?:the only )?exceptions?\b|^(?:except|unless|at least not)\b|^(?:small|minor|trivial) \w+ (?:is|are) (?:fine|ok)/i;

/** Words after an instruction speak of when it holds. */
export function speaksOfScope(text: string): boolean {
  return ABOUT_THE_RULE.test(text);
}

const FRAGMENT = whole(
  "(?:for|without|with|from|at|on) .*|[^`]* (?:only|ones?|fields?|sections?|blocks?|parts?)|lines? \\d.*|(?:existing|applied|old) \\w+|" +
    "ideally|optional|recommended|preferred|globally|locally|ci|prod(?:uction)?",
);

/** A remark with no verb of its own picks out some cases, as in "(Windows only)" or "— the badges section". */
export function narrows(remark: string): boolean {
  return FRAGMENT.test(remark) && !/\b(?:is|are|use|run|edit|stage|commit|reference|read|\w+s the)\b/i.test(remark);
}
