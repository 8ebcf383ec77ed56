import type { Intent, Referents } from "../intent.ts";
import { CODE, codesIn, seal } from "../prose/code-spans.ts";
import { type Checks, checksIn, checksInItem, FILE_PLACEHOLDER, PASSES, PREPARES, TIDIES } from "./checks.ts";
import { whole } from "./lists.ts";
import { type Moment, momentIn } from "./moments.ts";

const ALWAYS =
  "(?:(?:please|then|and|finally|you|agents?|must|should|always|need to|make sure to|be sure to|remember to|also|at (?:a )?minimum|at least),? )*";
const VERB =
  "(?:re-?)?(?:run(?:ning)?|build|generate)|execute|use|(?:auto-?)?format|lint|verify|validate|(?:type-?)?check|test|make sure|ensure|confirm|keep";
/** A duty is an order, a result that has to hold, or nothing but commands. */
const DUTY = new RegExp(
  `^(?:(?:in|from) [^,]+, )?${ALWAYS}(?:${VERB})\\b|\\b(?:must|should|ha(?:s|ve) to|needs? to) (?:be run|keep|leave|(?:be |stay )?${PASSES})|` +
    `^(?:${CODE}|,| |and|then)+$`,
  "i",
);
/** After "don't finish until", the result stands without a verb of duty. */
const RESULT = new RegExp(`\\b(?:${PASSES}|fail(?:s|ing)?|run|running)\\b`, "i");
const RUN_IT = whole(`${ALWAYS}(?:run(?: it| this(?: command)?)?|(?:it |this )?must pass|required)`);
/** What follows the moment may start another duty, as in "…before finishing, and `b` before a release". */
const NEXT_DUTY = /^,? (?:and|plus|but|then|especially) .*/i;

/** Formatters and linters that need a file, and the files that they take. */
const PER_FILE: [RegExp, options: string, files?: string][] = [
  [/^(?:gofmt|goimports)$/, " -w", "*.go"],
  [/^(?:gofmt|goimports) -w$/, "", "*.go"],
  [/^rustfmt$/, "", "*.rs"],
  [/^(?:uv run |uvx )?ruff$/, " check", "*.py"],
  [/^(?:uv run |uvx )?(?:black|isort|ruff (?:format|check)(?: --fix)?)$/, "", "*.py"],
  [/^(?:npx )?prettier$/, " --write --ignore-unknown"],
  [/^(?:npx )?prettier --write$/, " --ignore-unknown"],
  [/^shellcheck$/, "", "*.sh"],
];

/** Reads "run X after editing" and "don't finish until X passes". */
export function readChore(text: string, { command, usual }: Referents): Intent | undefined {
  const first = momentIn(text);
  if (!first) return undefined;
  // In "if you changed PHP files, format them before finishing", the edit says when.
  const inner = first.moment === "stop" ? momentIn(first.before + first.after) : undefined;
  const moment = inner?.paths.length ? inner : first;
  const after = moment.before.includes("`") ? moment.after.replace(NEXT_DUTY, "") : moment.after;
  const words = `${moment.before}${after}`.replace(/^[, ]+/, "").replace(/,(?=,|$)/g, "");
  const duty = command && RUN_IT.test(words) ? `run ${seal(command)}` : words;
  const isResult = !moment.before && !/^(?:before|after|when|once|if)\b/i.test(text) && RESULT.test(duty);
  if (!DUTY.test(duty) && !isResult) return undefined;
  const checks = checksIn(duty, usual, moment.paths.length > 0 && /regenerat/i.test(text));
  return checks && choreOf(moment, { ...checks, whole: checks.whole && after === moment.after });
}

/** An introduction may say anything about its list, but for a condition, a choice or a ban. */
const NOT_A_CHECKLIST =
  /\b(?:if|when|unless|only|one of|either|never|not|don't|avoid|optional\w*|consider|may|can|relevant|appropriate|applicable|affected|for \w+ (?:changes|work|tasks)|delete|remove|in `|from `|hooks?|automatically|ci)(?:\b|(?<=`))/i;

/** Reads a moment such as "Before you finish, run" with the list of checks that it introduces. */
export function readChecklist(opening: string, items: string[], { usual }: Referents): Intent | undefined {
  const moment = momentIn(opening);
  if (!moment || NOT_A_CHECKLIST.test(`${moment.before} ${moment.after}`)) return undefined;
  // The other commands may depend on a line that only prepares the shell.
  if (items.flatMap(codesIn).some((code) => PREPARES.test(code))) return undefined;
  const checks = items.flatMap((item) => checksInItem(item, usual) ?? []).filter((each) => !each.folder);
  const commands = [...new Set(checks.flatMap((each) => each.commands))];
  return commands.length ? choreOf(moment, { commands, isPerFile: false, whole: false }) : undefined;
}

function choreOf({ moment, paths }: Moment, checks: Checks): Intent | undefined {
  const isTidying = checks.commands.flatMap((command) => command.split("&&")).every((command) => TIDIES.test(command));
  // Tests after every edit would fail halfway through a change, so they wait for its end.
  const isStop = moment === "stop" && !(checks.isPerFile && isTidying) || !paths.length && !isTidying;
  const forms = checks.commands.map((command) => {
    const bare = command.replace(FILE_PLACEHOLDER, "");
    const [pattern, options = "", files] = PER_FILE.find(([each]) => each.test(bare)) ?? [];
    const needsFile = bare !== command || pattern && !/ruff \w/.test(bare);
    if (isStop) return { command: needsFile ? undefined : command };
    return pattern || needsFile ? { command: `${bare}${options} {file}`, files } : { command };
  });
  const commands = forms.flatMap((form) => form.command ?? []);
  if (!commands.length) return undefined;
  return {
    kind: "chore",
    moment: isStop ? "stop" : "edit",
    commands,
    paths: paths.length ? paths : [...new Set(forms.flatMap((form) => form.files ?? []))],
    folder: checks.folder,
    whole: checks.whole && commands.length === forms.length,
  };
}
