import type { Ban, Intent, Referents } from "../intent.ts";
import { CODE, unseal } from "../prose/code-spans.ts";
import { APPROVAL, ASK, UNASKED, UNLESS_ASKED, USER } from "./approval.ts";
import { whole } from "./lists.ts";
import { readReplacement } from "./replacements.ts";
import { readTargets } from "./targets.ts";
import { inBaseForm } from "./verbs.ts";

const WHO =
  "(?:(?:please|also|and|but|so|just|you|we|(?:the |an? )?(?:ai |coding )?(?:agents?|assistants?)|claude(?: code)?|codex|(?:commits?|commit messages)(?= must| should)|important|critical|absolutely) )*";
const NOT =
  "(?:never,? ever|never|do not|don't|dont|(?:must|should|shall|may) (?:not|never)|mustn't|shouldn't|(?:are|is) (?:not allowed|not permitted|forbidden) to|" +
  "under no circumstances?(?: should you)?|nobody|no one)";
const ALWAYS_ASK = `${WHO}(?:must |should )?(?:always )?(?:(?:stop|pause) and )?${ASK}(?: first)?`;
const FORBIDDEN = "(?:strictly )?(?:forbidden|prohibited|banned|disallowed|not (?:allowed|permitted)|never allowed)";
const THINGS = "(?<it>.*?)(?<kept> (?:is|are) [^`]{1,60}(?:`[\\d_]+`)?,? (?:and|so (?:it|they)))? ?";
const NEVER_BE =
  "(?:(?:must|should|may) (?:not|never) be|(?:is|are) never(?: to be)?|(?:is|are) not to be|never(?: to be)?)";
const GIT = "(?:git|version control|source control|commits|the repo(?:sitory)?)";
const DONE_TO =
  "(?:manually |directly |hand-)?(?:edited|modified|changed|touched|committed|checked in|deleted|used|run)";
const SUFFERED =
  `(?<verbs>${DONE_TO}(?:(?:,| or|, or) ${DONE_TO})*)(?<how> manually| directly| by hand)?(?: (?:to|into) ${GIT})?`;
const PASSIVE = "$<verbs> $<it>$<how>";

/** A way to forbid something, and the words that would follow "never" in its plain form. A note may not replace `kept`. */
type Wording = [pattern: RegExp, predicate: string];

const NEEDS_LEAVE: Wording[] = [
  [whole(`${WHO}only (?<it>.+?) (?:when|if|after|once|with|on|upon) ${APPROVAL}`), "$<it>"],
  [whole(`${WHO}(?<it>.+?) only (?:when|if|after|once|with|on|upon|at) ${APPROVAL}`), "$<it>"],
  [whole(`${ALWAYS_ASK} (?:before|prior to) (?:you )?(?<it>.+)`), "$<it>"],
  [whole(`${WHO}(?:always )?(?:stop and )?(?:ask|get) (?:for )?(?:permission|approval) to (?<it>.+)`), "$<it>"],
  [whole(`before (?:you )?(?<it>.+?),? ${ALWAYS_ASK}`), "$<it>"],
  [whole(`(?<it>.+?) (?:always )?(?:requires?|needs?) ${APPROVAL}`), "$<it>"],
  [whole(`(?<it>.+?), (?:always )?(?:ask|confirm)(?: ${USER})? first`), "$<it>"],
];

const FORBIDS: Wording[] = [
  [whole(`${WHO}${NOT},? (?:try to |attempt to )?(?<it>.+)`), "$<it>"],
  [whole(`(?<it>.+?) (?:is|are) ${FORBIDDEN}`), "$<it>"],
  // "Avoid" is a preference, but for what nobody does on purpose.
  [
    whole(`avoid (?<it>(?:committing|checking in) .*${CODE}.*|.*\\b(?:generated|by hand|manually|hand-editing)\\b.*)`),
    "$<it>",
  ],
  [whole(`(?:keep|exclude) (?<it>.+?) (?:(?:out of|from) ${GIT}|untracked|uncommitted)`), "commit $<it>"],
  [whole(`(?<it>.+?) (?:must |should )?(?:stays?|remains?) (?:out of ${GIT}|untracked|uncommitted)`), "commit $<it>"],
  [whole(`(?<kept>keep [\\w ]+ in) (?<it>${CODE}) and out of ${GIT}`), "commit $<it>"],
  [whole(`(?<kept>[^\`]*\\b(?:generated|output)\\b[^\`]*) (?<it>${CODE}) and ${NEVER_BE} ${SUFFERED}`), PASSIVE],
  [whole(`${THINGS}${NEVER_BE} ${SUFFERED}`), PASSIVE],
  [
    whole(
      `${THINGS}(?:is|are|(?:must |should )?(?:stays?|remains?)) (?:strictly )?(?:read-only|off[- ]limits|immutable|untouched)(?: reference(?: \\w+)?)?`,
    ),
    "edit $<it>",
  ],
  [whole("treat (?<it>.+?) as (?:read-only|immutable|generated|vendored)(?: \\w+){0,2}"), "edit $<it>"],
  [whole("(?:leave|keep) (?<it>.+?) (?:alone|untouched|unmodified)"), "edit $<it>"],
  [
    whole(
      "(?<kept>(?:always |only )?(?:edit|make changes (?:in|to)) (?:[a-z]+ ){0,4}\\S+)(?:,| [—–-]) (?:not|never) (?:in )?(?<it>.+)",
    ),
    "edit $<it>",
  ],
  [
    whole(
      "(?<kept>.+) (?:rather than|instead of) (?<it>hand-editing .+|(?:editing|modifying) .+ (?:by hand|manually))",
    ),
    "$<it>",
  ],
  [whole("(?<kept>.*\\bbranch(?:es)?)(?:,| [—–-]) (?:never|not) (?:directly )?(?:on|to) (?<it>\\S+)"), "work on $<it>"],
  [whole(`(?:(?:always )?let|only) ${USER} (?:handles? |(?=run))(?<it>.+)`), "$<it>"],
  [whole(`leave (?<it>.+?) to ${USER}`), "$<it>"],
];
/** A table's row, such as "Pushing | Never". */
const VERDICT_LAST = whole(`(.+), (?:never|${FORBIDDEN})`);
const NO_OPERATION = whole("no (?<how>direct |manual )?(?<it>.+)");

/** The words make an exception for what the user asks for. */
export function allowsOnRequest(clause: string): boolean {
  return UNLESS_ASKED.test(` ${clause}`) || NEEDS_LEAVE.slice(0, 2).some(([pattern]) => pattern.test(clause));
}

/** "`report.py` is read-only" and "`setup.sh` is never run" tell how a program behaves. */
function describes(clause: string): boolean {
  return /^`[^`]+\.(?:py|sh|[jt]s|db)` is (?:read-only|immutable)$|` (?:is|are) never (?:run|used|modified|changed)$/i
    .test(unseal(clause));
}

/** Reads "never …", "ask before …", "use Y instead of X" and their kin. */
export function readBan(written: string, referents: Referents): Intent | undefined {
  if (describes(written)) return undefined;
  const clause = written.replace(VERDICT_LAST, "never $1");
  const firm = clause.replace(UNLESS_ASKED, "").replace(UNASKED, "");
  const action = firm === clause && !/\bauto-?(?:commit|push)/i.test(clause) ? "deny" : "ask";
  const outright = action === "ask" ? firm.replace(/^avoid /i, "never ") : firm;
  const ban = readWordings(FORBIDS, outright, action, referents);
  if (ban || FORBIDS[0][0].test(outright)) return ban;
  const replacement = readReplacement(firm);
  return readWordings(NEEDS_LEAVE, clause, "ask", referents) ?? readNo(firm, action, referents) ??
    (replacement?.kind === "ban" ? { ...replacement, action } : undefined);
}

function readWordings(
  wordings: Wording[],
  text: string,
  action: Ban["action"],
  referents: Referents,
): Intent | undefined {
  for (const [pattern, predicate] of wordings) {
    const match = pattern.exec(text);
    const found = match &&
      readTargets(inBaseForm(text.replace(pattern, predicate).replace(/ +/g, " ").trim()), referents);
    if (found) return { kind: "ban", action, ...found, whole: found.whole && !match.groups?.kept };
  }
  return undefined;
}

/** "No `docker`" may describe the project as well as instruct, so only operations, edits and git's own commands count. */
function readNo(clause: string, action: Ban["action"], referents: Referents): Intent | undefined {
  const found = readWordings([[NO_OPERATION, "$<it>"]], clause, action, { ...referents, paths: [], usual: {} });
  const isSure = found?.kind === "ban" &&
    found.targets.every((target) => target.kind !== "command" || /^(?:git |rm -rf|sudo)/.test(target.command));
  return isSure ? found : undefined;
}
