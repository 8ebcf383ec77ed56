import type { Chore } from "../intent.ts";
import { CODE } from "../prose/code-spans.ts";
import { readAll } from "./lists.ts";
import { languageIn, pathIn } from "./paths.ts";

/** When a chore is due, and the words on either side of that. */
export interface Moment extends Pick<Chore, "moment" | "paths"> {
  before: string;
  after: string;
}

const ANY = "a|an|any|the|your|each|every|all|this|of";
const WORK = `${ANY}|code|coding|source|file|tasks?|work|changes?|edits?|modifications?|implementations?|features?|fix`;
const DONE = "done|complete|completed|finished|ready";
/** Only these may follow a verb of finishing, so that "before finishing a release" is no moment. */
const ENDING =
  `(?: (?:${WORK}|${DONE}|anything|something|it|that|you|you're|are|is|as|up|off|back|over|out|out of|turn|` +
  "session|branch|job|behaviou?r|works|success|completion|final|response|answer|results?|control|considered|to (?:the user|me)|the user))*";
const FINISH =
  "(?:(?:finish|complet|end|conclud|finali[sz]|wrap|stop|hand|deliver|yield|return|respond|report)(?:e|p?ing)?|" +
  `(?:claim|call|mark|consider|declar|say|tell)(?:e|ing)?(?=${ENDING} (?:${DONE}|success|completion|works))|` +
  `(?:final |task )?(?:completion|hand-?off|delivery)|(?:the |your )?final (?:response|answer)|` +
  `(?:you're|you are|being|(?:(?:${WORK}) )+(?:is|are)(?: considered)?) (?:${DONE}))${ENDING}`;
const SHARING = "(?:commit(?:ting)?|push(?:ing)?|(?:opening|submitting) a (?:PR|pull request))";
const EDIT = "(?:edit|modif|chang|updat|touch|writ|add)(?:e|y|ing|ying|ed|ied)?";
const EDITS = `${EDIT}(?: (?:or|and) ${EDIT})?`;
const COMMANDS = `${CODE}(?:,?(?: and)? ${CODE})*`;
const CHANGES = "(?:changes?|edits?|modifications?)";
const WHEN = "(?:after|whenever|when|if|once|(?:every|each|any) ?time)(?: you(?:'ve| have)?)?";
const MAKING = `(?:(?:mak(?:e|ing)|made|implementing|applying) )?(?:(?:${ANY}|set|batch|round|series) )*`;

/** A moment ends where the duty or its reason starts. */
const END = "(?=$|[,:]|\\)$(?<!`\\))| \\((?!`)| (?:always|please|you|run|re-?run|execute|make sure|ensure|verify|" +
  "must|should|to(?! `| the)|and(?! `)|so|with|using|via|by running|before|plus|until|unless|without)\\b)";

const FORMS: [Chore["moment"], string][] = [
  ["stop", `(?:before|prior to) (?:you )?(?:${SHARING} or )?${FINISH}(?: or ${SHARING})?`],
  [
    "stop",
    `(?:when|once|after) (?:you're |you are |you(?:'ve| have)? )?(?:done|finish(?:ed|ing)?|complet(?:e|ed|ing))` +
    `(?: (?:with|making|editing))?${ENDING}`,
  ],
  ["stop", `at the end of(?: (?:${WORK}|turn|session))+`],
  [
    "stop",
    `^(?:never|do not|don't) (?:${FINISH}|leave${ENDING}) (?:until|unless|without|before|(?:with|while)(?= .*fail))(?= )`,
  ],
  [
    "stop",
    `^(?:(?:${WORK}|it) )+(?:is not|isn't|are not|is only|is|are) (?:considered )?(?:${DONE}) (?:until|unless|(?:only )?(?:when|after|if|once))(?= |$)`,
  ],
  ["stop", "^(?:definition of done|done (?:means|when|criteria)|(?:pre-)?completion (?:checklist|criteria))(?= |,|$)"],
  ["stop", `^(?=(?:always )?(?:verify|validate) (?:(?:${ANY}|code) )*(?:changes?|work) (?:with|using|by running) )`],
  ["stop", `^(?=always run .* to (?:verify|validate|check) (?:(?:${ANY}|code) )*(?:changes|work)$)`],
  ["stop", `^(?=${COMMANDS} must (?:always |all |both )?(?:pass|stay green)$|keep ${COMMANDS} (?:green|passing)$)`],
  ["stop", "^(?:every|each|all|any) (?:code )?(?:changes?|tasks?)(?= (?:must|should) (?:pass|keep|leave))"],
  [
    "edit",
    `(?:${WHEN}|(?:for|on|with)(?= (?:every|each|any|all) )) ${MAKING}(?:(?:code|file|source) )*${CHANGES}(?: (?:to|in) (?:the |this )?(?:code(?:base)?|repo(?:sitory)?|project))?`,
  ],
  ["edit", `${WHEN} (?:${EDITS}(?: (?:(?:${ANY}|source|code) )*(?:files?|code|anything))?|implementation)`],
  ["edit", `${WHEN} (?:${EDITS}|${MAKING}${CHANGES} (?:to|in|under)) (?<scope>.+?)`],
  ["edit", `${WHEN} ${MAKING}(?<scope>.+?) (?:${CHANGES}|(?:is|are) (?:changed|modified|edited|updated))`],
];
// A form that opens the clause finds its own end.
const PATTERNS = FORMS.map(([moment, form]) =>
  [moment, new RegExp(form.startsWith("^") ? form : `\\b(?:${form})${END}`, "i")] as const
);

/** Finds "before you finish" or "after editing Python files". Edits that no path describes are no moment. */
export function momentIn(text: string): Moment | undefined {
  for (const [moment, pattern] of PATTERNS) {
    const found = pattern.exec(text);
    if (!found) continue;
    // In "the schema (`schema.prisma`)", the path says which.
    const scope = found.groups?.scope?.replace(/^the [\w ]+ \((`[^()]*)\)$/i, "$1");
    const paths = scope ? readAll(scope, (item) => pathIn(item) ?? languageIn(item)) : [];
    const after = text.slice(found.index + found[0].length);
    if (paths) return { moment, paths, before: text.slice(0, found.index).trim(), after };
  }
  return undefined;
}
