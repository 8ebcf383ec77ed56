import { CODE, codeOf, seal } from "../prose/code-spans.ts";
import { commandIn, isProgram, sealCommands } from "./commands.ts";
import { pathIn } from "./paths.ts";
import { commandFor, JOB, type Usual } from "./usual.ts";

/** The commands that some words call for. */
export interface Checks {
  commands: string[];
  folder?: string;
  /** They are for the files that were edited. */
  isPerFile: boolean;
  whole: boolean;
}

/** Only these are safe to run unasked; a server never ends, and a deployment or migration can't be undone. */
export const TIDIES =
  /fmt|format|lint|prettier|ruff|black|isort|biome|rubocop|pint|spotless|goimports|\bfix\b|gen(?:erate)?\b|codegen|\btidy\b|build_runner build/i;
const VERIFIES =
  /test|check|\btsc\b|build|assemble|verify|validate|\bvet\b|clippy|analy[sz]e|mypy|pyright|flake8|\bjest\b|rspec|phpstan|\b(?:pest|tox|nox|qa|ci|gate|quality)\b|compile|pre-?commit|^make(?: all)?$/i;
const UNSAFE =
  /(?<![\w-])-*(?:dev|serve|start|watch|deploy|publish|push|migrat\w*|reset|seed|install|restart|sudo|rm|ssh|curl|wget|git(?! diff --check)|docker|switch)\b|(?<!-)\brelease\b|^npm ci|[<>$`;|[\]{}…\\]|\.\.\.(?<!\/\.\.\.)|path\/to|\w\/(?:test|lint|build)$/;
export const PREPARES = /^(?:cd \S+$|source |export )/;
export const FILE_PLACEHOLDER = / (?:<[\w -]*(?:file|path)s?>|\{file\}|\$FILE)$/;

export const PASSES =
  "(?:(?:still |all )?(?:pass(?:es|ing)?|succeeds?|green|clean)(?: cleanly| successfully| with(?: no| zero|out) (?:errors|warnings))?)";
const PURPOSE = new RegExp(
  `,? (?:(?:in order )?to (?!the |${CODE})\\w+|so (?:that )?\\w+|and (?:then )?(?:fix|resolve|address|report|commit|include|keep|review|update)|` +
    `and (?:ensure|make sure|confirm|verify|check)(?! (?:that )?${CODE})|(?<=, )(?:plus|and also|fixing)|and (?:any |the )?(?:relevant|affected|related))\\b.*`,
  "i",
);
const EDITED_FILES =
  / (?:on|for) (?:it|them|(?:(?:the|any|all|every|each|that|those|changed|edited|modified|touched) )+files?(?: you (?:touch|chang|edit)\w*)?)/i;
const HARMLESS = new RegExp(
  "\\b(?:(?:from|in|at) (?:the )?(?:repo(?:sitory)? |project |workspace )?(?:root(?: directory)?|environment)|in (?:this |that )?order|at (?:least|(?:a )?minimum)|" +
    `for (?:\\w+ )?(?:errors|regressions|issues|verification|validation|formatting|linting)|before (?:committing|pushing)|(?:is|are|stays?|be) ${PASSES}|are (?:run|failing)|with(?: no| zero|out) (?:errors|warnings))\\b`,
  "gi",
);
/** Words that make a check conditional, optional, forbidden, someone else's or a mere description. */
const DOUBTFUL = new RegExp(
  "\\b(?:if|when|whenever|where|unless|except|only|or|either|for|in|inside|from|on|against|before|after|during|once|not|never|don't|no|avoid|skip|without|" +
    "instead|optional\\w*|consider|may|can|could|prefer\\w*|try|usually|recommended|relevant|appropriate|applicable|affected|related|targeted|focused|narrowest|smallest|" +
    "needed|e\\.g|such|like|ask|user|ci|hooks?|automatically|is|are|was|will|runs)\\b",
  "i",
);
const CONDITIONAL =
  /\b(?:if|when|where|unless|only|optional\w*|as needed|or|for \w+ changes)\b|\b(?:in|from) `|^[\w -]+ changes:/i;
const GLOSSED = new RegExp(`\\b${JOB}(?: ${PASSES})?(?: with| using| via| by running|[,:])? \\(?(?=${CODE})`, "gi");
const FILLER = new RegExp(
  `\\b(?:please|then|finally|you|must|should|always|also|first|both|and|it|them|they|that|the|code|all|(?:re-?)?run(?:ning)?|execute|make sure|ensure|with|using|to|${PASSES})\\b|${CODE}|\\W`,
  "gi",
);

/** All the other words that a check may be described with. Any further word may change what is asked. */
const DESCRIBING = new RegExp(
  `\\b(?:${JOB}|verify|validate|confirm|checks?|keep|leave|use|(?:re-?)?(?:generate|build)|auto|execute|by|via|a|an|any|every|each|your|its|of|at|this|these|following|` +
    "commands?|changes?|work|project|repo|app|files?|types?|everything|compiles?|has|have|needs?|be(?: sure)?|offline|remember|agents?|locally|full|complete|standard|" +
    "quality|gates?|verification|validation|static|analysis|errors?|warnings?|zero|exits?|0|failing|still|again|immediately|plus)\\b",
  "gi",
);

/** The commands in "run `a` and the linter to catch mistakes", unless some word casts doubt on them. */
export function checksIn(words: string, usual: Usual, isRegeneration = false): Checks | undefined {
  const duty = words.replace(PURPOSE, "");
  if (/\bonly\b|\b(?:if|when) (?:you|needed)/i.test(words.slice(duty.length).split(/\b(?:plus|and also)\b/)[0])) {
    return undefined;
  }
  const where = new RegExp(`(?:^| )(?:in|from|inside) (?:the )?(${CODE})(?: (?:folder|directory))?`, "i").exec(duty);
  const folder = where ? pathIn(`${where[1]} folder`) : undefined;
  if (where && !/^[\w./-]+$/.test(folder ?? "")) return undefined;
  const text = withoutAsides(duty.replace(where?.[0] ?? "", "").replace(EDITED_FILES, "").replace(HARMLESS, ""));
  if (DOUBTFUL.test(text)) return undefined;

  const spelled = sealCommands(text).replace(GLOSSED, "").replace(
    new RegExp(
      `(?<=(?:^|\\b(?:run|running|and|sure|ensure|that|failing|pass|keep)|,) ?)\\b${JOB}(?=$|,| +(?:and|must|should|fail|${PASSES})| *$)`,
      "gi",
    ),
    (job) => seal(commandFor(job, usual) ?? ""),
  );
  const named = (spelled.match(new RegExp(CODE, "g")) ?? []).map((span) => runnable(span, usual));
  // A setting or a change of folder would be lost, and the other commands may need it.
  if (named.some((command) => PREPARES.test(command) || /^(?:-|[A-Z_]+=\S*$)/.test(command))) return undefined;
  const unexplained = spelled.replace(/\bregenerate [\w ]+ (?:with|via|using)\b/i, "").replace(DESCRIBING, "");
  if (unexplained.replace(FILLER, "")) return undefined;
  const commands = named.filter((command) => isSafe(command, isRegeneration));
  const whole = duty === words && commands.length === named.length && !/\(/.test(duty) && !spelled.replace(FILLER, "");
  return commands.length ? { commands, folder, isPerFile: EDITED_FILES.test(duty), whole } : undefined;
}

/** A remark in brackets may give the command, explain it, or make the one before it conditional. */
function withoutAsides(text: string): string {
  return text.replace(new RegExp(`(${CODE} ?)?\\(([^()]*)\\)`, "g"), (_, command = "", aside: string) => {
    if (command) return CONDITIONAL.test(aside) && !/^(?:and|plus) /.test(aside) ? "" : command;
    return aside.startsWith("`") || CONDITIONAL.test(aside) ? aside : "";
  });
}

/** A lone word such as `lint` is a script's name, and no command. */
function runnable(span: string, usual: Usual): string {
  const code = codeOf(span) ?? "";
  if (/^(?:-|[A-Z_]+=\S*$)/.test(code)) return code;
  if (/^[\w:-]+$/.test(code) && !isProgram(code)) return commandFor(code, usual) ?? "";
  return code.endsWith("/") && !code.includes(" ") ? "" : commandIn(span, true) ?? "";
}

function isSafe(command: string, isRegeneration: boolean): boolean {
  const bare = command.replace(FILE_PLACEHOLDER, "");
  return bare !== "" && !UNSAFE.test(bare.replace(/:(?=\w)/g, " ")) &&
    (isRegeneration || TIDIES.test(bare) || VERIFIES.test(bare));
}

/** The commands in one item of a checklist, such as "Lint: `make lint`". */
export function checksInItem(item: string, usual: Usual): Checks | undefined {
  if (CONDITIONAL.test(item.replace(new RegExp(`^([^()]*${CODE}[^()]*\\()[^()]*;[^()]*`), "$1"))) return undefined;
  const [head] = item.replace(new RegExp(`^[^\`:]{1,40}: (?=(?:run )?${CODE})`, "i"), "").split(
    / [—–-] |[:;.] |—| \((?!`)/,
  );
  return checksIn(head.replace(/^\[[ x]\] |[.:]$/g, ""), usual);
}
