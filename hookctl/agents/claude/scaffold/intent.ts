import { findProgram } from "../../../../lexer/mod.ts";

// `hook new` only needs a fair first guess from these: it prints each choice, and an option overrides it.

const EDIT_TOOLS = "Edit|Write|NotebookEdit";
const OBSERVES =
  /^\W*(?:always |please )?(?:log|record|audit|track|notify|alert|ping|send|tell me|play|count|keep a log)\b/;
const FORBIDS =
  /\b(?:never|block|deny|refuse|reject|prevent|forbid|disallow|protect|don'?t|do not|no|ask|confirm|instead of)\b/;
const FINISHING =
  /\b(?:before|until|when|whenever|on|at|after|don'?t|do not|never)\b.{0,30}\b(?:finish\w*|stop(?:s|ping)?|done|end(?:s|ing)? (?:of )?(?:the|its|a|each) turn)\b/;
const EDITING = /\b(?:edit\w*|writ(?:e|es|ing|ten)|modif\w+|chang\w+|touch\w*|sav(?:e|es|ing)|creat\w+|protect\w*)\b/;
const ROUTE = /[;,.:] (?:use|run|edit|prefer)\b/i;
const JUDGES =
  /\b(?:judge|assess|evaluate|review|decide|whether|appropriate|reasonable|meaningful|descriptive|clear|quality|tone|vague|polite|makes? sense|really|actually|conventions?|well[- ]\w+|(?:is|are) complete|addressed)\b/;
const INVESTIGATES =
  /\b(?:inspect\w*|investigat\w+|explor\w+|codebase|diff|look(?:ing)? (?:at|through)|read(?:ing)? the)\b/;

/** The first row that fits gives the event. */
const EVENT_WORDS: [RegExp, string][] = [
  [/^\W*(?:never|don'?t|do not) (?:run|use|edit|write|read|modify|touch|delete|commit|push)\b/, "PreToolUse"],
  [/\bsub-?agents?\b.{0,30}\b(?:finish|stop|done|end)/, "SubagentStop"],
  [/\bsub-?agents?\b.{0,30}\bstart/, "SubagentStart"],
  [/\bsessions?\b.{0,12}\b(?:end|clos|exit)|\bend of (?:\w+ )?session/, "SessionEnd"],
  [/\bbefore\b.{0,20}\bcompact/, "PreCompact"],
  [
    /\bsessions?\b.{0,12}\b(?:start|begin)|\b(?:start|beginning) of (?:\w+ )?session|\bstart-?up\b|\bcompact/,
    "SessionStart",
  ],
  [
    /\bnotifications?\b.*\b(?:wait|idle|input)|\bneeds? (?:my |your )?(?:input|attention|permission)|\b(?:is waiting|idle)\b/,
    "Notification",
  ],
  [FINISHING, "Stop"],
  [/\bprompts?\b/, "UserPromptSubmit"],
  [/^\W*(?:never|block|deny|refuse|prevent|forbid|ask|confirm)\b/, "PreToolUse"],
  [/\b(?:after|when\w*|log|record)\b.{0,30}\bfail(?:s|ed|ing|ures?)\b/, "PostToolUseFailure"],
  [/\bafter\b|\bon (?:save|edit)\b|^\W*(?:always |auto-?)?(?:format|lint|regenerate)\b/, "PostToolUse"],
];

const GIT_OPERATIONS: [RegExp, string[]][] = [
  [/\bforce[- ]push/, ["git push --force", "git push -f"]],
  [/\bcommit/, ["git commit"]],
  [/\bpush/, ["git push"]],
];

/** The prose in lower case, without what stands in code spans. */
function proseOf(intent: string): string {
  return intent.replace(/`[^`]*`/g, "``").toLowerCase().replaceAll("’", "'");
}

/** The hook only watches, so nobody need wait for it. */
export function observes(intent: string): boolean {
  return OBSERVES.test(proseOf(intent));
}

export function asks(intent: string): boolean {
  return /\b(?:ask|confirm)\w*\b/.test(proseOf(intent));
}

export function forbids(intent: string): boolean {
  return FORBIDS.test(proseOf(intent));
}

export function eventFor(intent: string): string {
  const prose = proseOf(intent);
  return EVENT_WORDS.find(([words]) => words.test(prose))?.[1] ?? (observes(intent) ? "PostToolUse" : "PreToolUse");
}

export function typeFor(intent: string): "command" | "prompt" | "agent" {
  const prose = proseOf(intent);
  return observes(intent) || !JUDGES.test(prose) ? "command" : INVESTIGATES.test(prose) ? "agent" : "prompt";
}

/** The narrowest matcher that fits the intent on a tool event. */
export function toolsFor(intent: string, isGuard: boolean): string {
  const prose = proseOf(intent);
  const mcpTool = /\bmcp__[\w-]+/.exec(intent)?.[0];
  if (mcpTool) return mcpTool.split("__").length > 2 ? mcpTool : `${mcpTool}__.*`;
  if (/\b(?:every|each|all|any) tool/.test(prose)) return "*";
  if (/\b(?:web ?fetch\w*|fetch\w* (?:from|pages?|urls?)|urls?|websites?|domains?)\b/.test(prose)) return "WebFetch";
  if (/\b(?:bash|shell|commands?)\b/.test(prose)) return "Bash";
  const [lead] = prose.split(EDITING);
  if (
    isGuard &&
    (/\b(?:run|running|commit\w*|push\w*)\b/.test(lead) || /`[a-z][\w.-]* [^`]+`/.test(intent.split(ROUTE)[0]))
  ) return "Bash";
  if (!isGuard && /\bafter (?:\w+ )?(?:running|commit\w*|push\w*)\b/.test(prose)) return "Bash";
  if (/\bread(?:s|ing)?\b(?!-only)/.test(prose) && !EDITING.test(prose)) return "Read";
  return EDITING.test(prose) || /\b(?:format\w*|lint\w*|read-only|files?)\b/.test(prose) ? EDIT_TOOLS : "Bash";
}

/**
 * The command that the intent tells the hook to run. An intent also names commands to forbid or to watch for, so only
 * plain orders count.
 */
export function commandIn(intent: string, isGuard: boolean): string | undefined {
  const isBan = forbids(intent);
  const orders = [
    !observes(intent) && /\b(?:until|unless|make sure|ensure)(?: that)? `([^`\n]+)` (?:pass|succeed|is green)/i,
    isGuard && isBan && /\bif `([^`\n]+)` fails/i,
    !(isGuard && isBan) && /^(?:(?:before|after|at|on|when\w*)\b[^,]*, )?(?:always )?run `([^`\n]+)`/i,
    !isBan && /^(?:add|inject|show|include)(?: the)? output of `([^`\n]+)`/i,
    !isGuard && /^(?:always |auto-?)?(?:format|lint)\b[^`]* with `([^`\n]+)`/i,
  ];
  return orders.map((order) => order && order.exec(intent)?.[1]).find(Boolean) || undefined;
}

/** The commands, or else paths and hosts, that the intent forbids. */
export function targetsIn(intent: string, areCommands: boolean): string[] {
  // What stands before "instead of", or after the first clause, is the recommended command.
  const clause = intent.split(/\b(?:instead of|rather than)\b/i).at(-1)!.split(ROUTE)[0];
  const spans = Array.from(clause.matchAll(/`([^`]+)`/g), ([, code]) => code.trim()).filter(Boolean);
  if (spans.length > 0) return spans;
  const words = clause.split(/\s+/).map((word) => word.replace(/^["'(]+|["'),.;:!]+$/g, ""));
  if (!areCommands) return words.filter((word) => /^[\w.*/-]+$/.test(word) && /\w\/|\.\w/.test(word));
  const start = words.findIndex((word, index) =>
    /^(?:run|running)$/.test(words[index - 1]) || (/^[a-z]/.test(word) && findProgram(word).program)
  );
  if (start === -1) return GIT_OPERATIONS.find(([words]) => words.test(proseOf(clause)))?.[1] ?? [];
  const rest = words.slice(start);
  const end = rest.findIndex((word) =>
    /^(?:before|after|in|on|to|for|when|unless|without|and|or|if|at|from|commands?|here|)$/.test(word)
  );
  return end === 0 ? [] : [rest.slice(0, end === -1 ? undefined : end).join(" ")];
}

export function isAboutSecrets(intent: string): boolean {
  return /\b(?:secrets?|tokens?|credentials?|api keys?)\b/.test(proseOf(intent));
}

/** A short file name, without its extension. */
export function hookNameFor(intent: string): string {
  const words = intent.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase().match(/[a-z\d]+/g) ?? [];
  const telling = words.filter((word) => !/^(?:a|an|the|to|of|in|is|my|any|always|please)$/.test(word));
  return telling.slice(0, 4).join("-").slice(0, 40).replace(/-$/, "") || "hook";
}
