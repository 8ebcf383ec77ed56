import { CODE, codeOf, codesIn } from "../prose/code-spans.ts";
import { commandIn } from "./commands.ts";
import { pathIn } from "./paths.ts";

const SUCH_AS = "(?:such as|like|including|e\\.g\\.,?|i\\.e\\.,?|especially)";
const MEMBERS = `(?:,? ${SUCH_AS} (\`.*)| \\((?:${SUCH_AS} )?(\`[^()]*)\\))`;
/** The kinds of file that an author means whole. "The public API (`index.ts`)" is only part of one. */
const KIND =
  "(?:auto-?)?generated|vendor(?:ed)?|build|built|compiled|secrets?|credentials?|keys|lock|lockfiles?|env(?:ironment)?|sensitive|" +
  "artifacts|outputs?|runtime|dependency|caches?|binaries|databases?|data|files?|folders?|director(?:y|ies)|submodules?";
/** These single out some of the files that a path names. */
const SOME =
  "existing|applied|old|other|unrelated|large|new|merged|released|past|previous|committed|deployed|shipped|real";
const FILES = new RegExp(
  `(?<=^\\S+|,|\\bor|\\band) (?:(?!(?:${SOME}|or|and|in|to|from|with|commit|edit|modify) )[\\w/-]+ ){0,3}(?:${KIND})(?: (?!or |and |sections?|blocks?|parts?)[\\w-]+){0,2}?${MEMBERS}`,
  "gi",
);
/** "Run migrations with `x`" and "start the server (`x`)" come down to the command. */
const BY_COMMAND = new RegExp(
  `(?<=^|\\bor |, )(?:(?:run|start|launch|apply|deploy|publish|release|install|add|reset|push|stage|build|kill|use|\\w+(?= commands))\\b)(?: (?!or |and )[\\w-]+){0,4}` +
    `(?: (?:with|via|using|through|by running) (${CODE})(?=$|,| or )|${MEMBERS})`,
  "gi",
);
const DANGERS =
  /^(?:(?:run|use|perform|execute|do|take|any|anything) )*(?:destructive|dangerous|irreversible|history-rewriting)\b[\w ,/-]{0,60}?(?:\(|such as|like|including|e\.g\.)([^()]*)\)?$/i;

/** Puts the members in the place of their kind: "build output (`a`, `b`)" comes down to "`a`, `b`". */
export function withoutGlosses(predicate: string): string {
  const dangers = DANGERS.exec(predicate)?.[1];
  if (dangers !== undefined) {
    const commands = dangers.match(new RegExp(`${CODE}(?=,| or| and|$)|force[- ]push`, "g")) ?? [];
    return `use ${commands.filter((span) => !codeOf(span) || commandIn(span, false)).join(", ")}`;
  }
  return predicate
    .replace(BY_COMMAND, (all, ...groups: (string | undefined)[]) => {
      const members = groups.slice(0, 3).find(Boolean)!;
      return isOneJob(members, all) ? `run ${members}` : all;
    })
    .replace(FILES, " $1$2")
    .replace(/ \([^()]*\)/g, "");
}

/** A whole program, as in "run tests with `node`", has other uses, which stay allowed. */
function isOneJob(members: string, phrase: string): boolean {
  const [first] = codesIn(members);
  const span = members.slice(0, members.indexOf("`", 1) + 1);
  if (first.includes(" ") || /^\.\/|\.sh$/.test(first)) return commandIn(span, true) !== undefined;
  return !pathIn(span) && /^(?:install|add) /i.test(phrase) && /^(?:npm|yarn|pnpm|pip3?|conda)$/.test(first);
}
