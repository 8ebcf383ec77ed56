import type { Intent } from "../intent.ts";
import { commandIn } from "./commands.ts";
import { itemsOf, whole } from "./lists.ts";

/** What each package manager's rivals do to a project's dependencies. */
const RIVALS: Record<string, string[]> = {
  pnpm: ["npm install", "npm ci", "yarn"],
  yarn: ["npm install", "npm ci", "pnpm"],
  bun: ["npm install", "npm ci", "yarn", "pnpm"],
  npm: ["yarn", "pnpm"],
  uv: ["pip install", "poetry"],
  poetry: ["pip install"],
};

const JOB_WORD =
  "all|any|the|everything|python|js|javascript|node|packages?|dependenc(?:y|ies)|deps|environments?|management|operations|commands|scripts?|tasks|tooling|" +
  "install(?:s|ing|ation)?|add(?:ing)?|manag(?:e|ing)|run(?:ning)?|execution|search(?:es|ing)?|find(?:ing)?|delet(?:e|ing)|remov(?:e|ing)|files?|folders|code|text|tests|execute|and|or|/";
/** Words that say what a tool is for anyway, and so narrow nothing. */
export const TOOL_PURPOSE =
  "(?:,? (?:exclusively|only|always|everywhere|here|directly|workspaces|(?:in|for|throughout) this (?:repo(?:sitory)?|project|monorepo)|" +
  `as (?:the|your|our|its) (?:\\w+ (?:and )?)?package manager|(?:for|to)(?:,? (?:${JOB_WORD}))+))*`;
const USE = "(?:(?:please|you|we|agents?|must|should|(?<firm>always|only)) )*" +
  "(?:(?:(?:this|the) (?:project|repo(?:sitory)?|monorepo) )?uses |(?:the )?package manager is |(?:dependencies are )?managed (?:with|by) |" +
  "(?:use|run|stick (?:to|with)|(?:run|install|add|manage) (?:[a-z]+ ){1,3}(?:with|via|through|using)) (?<only>only )?)";
const OPENING = `(?:(?:to|for)(?: (?:${JOB_WORD}))+, )?(?:${USE})?`;
const REPLACEMENT = whole(
  `${OPENING}(?<wanted>.+?)${TOOL_PURPOSE}(?:[,;]| ?[—–]| --?)? ?\\(?(?:and )?(?<!\\w)(?:not|never|no|instead of|rather than|in place of) ` +
    `(?:use |using |running |calling |with )?(?:bare )?(?<unwanted>.+?)${TOOL_PURPOSE}\\)?${TOOL_PURPOSE}`,
);
const INSTEAD_OF = whole(`instead of (?:using |running )?(?<unwanted>.+?),? (?:always )?(?:use|run) (?<wanted>.+)`);
const ONE_MANAGER = whole(`${OPENING}(?<wanted>\\S+)(?<purpose>${TOOL_PURPOSE})`);

function replace(instead: string | undefined, commands: string[], isWhole: boolean): Intent {
  const targets = commands.map((command) => ({ kind: "command" as const, command }));
  return { kind: "ban", action: "deny", targets, instead, byHand: true, whole: isWhole };
}

/** Reads "use Y instead of X", and "always use Y" where Y is a package manager. */
export function readReplacement(clause: string): Intent | undefined {
  const pair = (INSTEAD_OF.exec(clause) ?? REPLACEMENT.exec(clause))?.groups;
  return pair ? readPair(pair.wanted, pair.unwanted, clause) : readOneManager(clause);
}

function readPair(wantedWords: string, unwantedWords: string, clause: string): Intent | undefined {
  const choices = itemsOf(wantedWords.replace(/ \([^()]*\)$/, ""));
  const isTool = choices.length > 0 && choices.every((choice) => commandIn(choice, false));
  const items = itemsOf(unwantedWords).map((item) => item.replace(/^(?:not|never|no) /i, ""));
  const isWord = /^(?:make|black|tsx|go|just)$/.test(commandIn(choices[0] ?? "", false) ?? "");
  // Beside `fd`, `find` is a program too. Beside `make` or `black`, a word may be a function or a colour.
  const unwanted = items.flatMap((item) => commandIn(item, isTool && !isWord && /^`[\d_]+`$|^find$/.test(item)) ?? []);
  // An unknown word is one more tool, but a longer rest may narrow them all.
  if (!unwanted.length || items.some((item) => item.includes(" ") && !commandIn(item, false))) return undefined;
  const wanted = isTool || choices.length === 1
    ? commandIn(choices[0], unwanted.some((command) => command.includes(" ")))
    : undefined;
  if (wanted) return replace(wanted, unwanted, choices.length === 1 && unwanted.length === items.length);
  // Where the route is no single command, "never X directly" still stands by itself.
  return /\bnever \S+ directly$/i.test(clause) ? replace(undefined, unwanted, false) : undefined;
}

function readOneManager(clause: string): Intent | undefined {
  const one = ONE_MANAGER.exec(clause)?.groups;
  const manager = one && commandIn(one.wanted, false);
  if (!one || !manager || !Object.hasOwn(RIVALS, manager)) return undefined;
  // "Use bun to run scripts" leaves open what installs the packages.
  if (
    /\b(?:for|to) (?!this)/.test(one.purpose) && !/\b(?:all|everything|package|dep|install|python)/i.test(one.purpose)
  ) {
    return undefined;
  }
  const isFirm = one.firm || one.only || /exclusively|only|always|\ball\b|everything/i.test(one.purpose) ||
    /^use /i.test(clause);
  return isFirm ? replace(manager, RIVALS[manager], false) : undefined;
}
