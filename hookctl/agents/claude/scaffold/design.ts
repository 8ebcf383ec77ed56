import { factsOf, isToolEvent, TOOLS } from "../../../../gate/mod.ts";
import { Refusal } from "../../../cli/verb.ts";
import { selects } from "../hooks/matcher.ts";
import { isGuardable } from "../hooks/payloads.ts";
import { canFailClosed } from "../hooks/result.ts";
import * as intents from "./intent.ts";

/** What the user decides instead of leaving it to the intent. */
export interface Overrides {
  event?: string;
  type?: string;
  matcher?: string;
  fail?: string;
  run?: string;
  stops: string[];
  timeout?: number;
}

/** A script looks for patterns, runs a check, adds context, or observes. */
export type Job = "match" | "check" | "context" | "observe";

export interface Design {
  intent: string;
  event: string;
  type: string;
  job: Job;
  matcher?: string;
  timeout: number;
  failsClosed: boolean;
  asks: boolean;
  /** For a guard: the payload's field that is searched, as the keys that lead to it. */
  field: string[];
  /** What a guard applies to: regular expressions, in the syntax that Python and JavaScript share. */
  patterns: string[];
  /** A text that the first pattern finds. */
  example?: string;
  /** The shell command that the script runs. */
  command?: string;
}

/** What a guard stops until its author has written the real test. */
export const PLACEHOLDER = "hookctl-try-me";
const NO_SEARCH = { field: [], patterns: [] };
const SECRET_PATTERN = String
  .raw`\b(gh[pousr]_|github_pat_|sk-|xox[abp]-|AKIA)[\w-]{16,}|-----BEGIN [A-Z ]*PRIVATE KEY`;
const TAKES_A_FILE =
  /\b(?:prettier|eslint|biome|ruff|black|mypy|gofmt|rustfmt|shfmt|shellcheck|deno (?:fmt|lint))\b(?!.*[$./;&|])/;
/** The events on which the client can put a question to a model. */
const JUDGED_EVENTS =
  /^(?:PreToolUse|PostToolUse(?:Failure)?|PermissionRequest|UserPromptSubmit|(?:Subagent)?Stop|Task\w+)$/;
const SEARCHED_TOOLS = ["Bash", "Edit", "Write", "Read", "WebFetch"];

/** Decides everything about a new hook. */
export function designOf(intent: string, given: Overrides): Design {
  const event = given.event ?? intents.eventFor(intent);
  const facts = factsOf(event)!;
  if (event.startsWith("Worktree")) {
    throw new Refusal(`a ${event} hook takes over the client's own work, so no scaffold fits it.`);
  }
  const isScripted = given.run !== undefined || given.stops.length > 0 || !JUDGED_EVENTS.test(event);
  const type = given.type ?? (isScripted ? "command" : intents.typeFor(intent));
  if (type !== "command" && (isScripted || given.fail)) {
    const cause = JUDGED_EVENTS.test(event) ? "takes no --run, --stops or --fail" : `does not run on ${event}`;
    throw new Refusal(`a hook of type ${type} ${cause}. Use --type command.`);
  }
  const isGuard = isGuardable(event);
  const named = intents.commandIn(intent, isGuard);
  let command = type === "command" ? given.run ?? named : undefined;
  const job = jobOf(intent, event, command, given.stops);
  const searches = isGuard && (job === "match" || job === "check");
  if (given.stops.length > 0 && !searches) throw new Refusal("--stops is for a guard on a tool call or a prompt.");
  if (given.matcher !== undefined && !facts.matcher) throw new Refusal(`${event} has no matcher.`);
  const mayClose = canFailClosed(event) && facts.refusal === "stop" && (job === "match" || job === "check");
  if (given.fail === "closed" && !mayClose) {
    throw new Refusal(`this ${event} hook stops nothing, so it cannot fail closed.`);
  }

  const matcher = given.matcher ?? matcherOf(intent, event);
  if (command && !given.run && event === "PostToolUse" && TAKES_A_FILE.test(command)) command += ' "$FILE"';
  const seconds = type === "agent"
    ? 60
    : type === "prompt"
    ? 30
    : !command
    ? 5
    : event === "PostToolUse" || job !== "check"
    ? 30
    : 120;
  return {
    intent,
    event,
    type,
    job,
    matcher,
    command,
    timeout: given.timeout ?? seconds,
    failsClosed: type === "command" && mayClose && (given.fail ? given.fail === "closed" : isGuard),
    asks: Boolean(facts.asks) && intents.asks(intent),
    ...searches
      ? searchOf(named ? intent.replace(`\`${named}\``, "to") : intent, event, matcher, given.stops, job)
      : NO_SEARCH,
  };
}

function jobOf(intent: string, event: string, command: string | undefined, stops: string[]): Job {
  const { refusal, context } = factsOf(event)!;
  if (intents.observes(intent) && stops.length === 0) return "observe";
  if (!refusal) return context && event !== "Notification" ? "context" : "observe";
  if (!isGuardable(event)) return "check";
  const addsContext = /^\W*(?:add|inject|remind|tell|show|include|attach)\b/i.test(intent) && !intents.forbids(intent);
  if (context && addsContext && stops.length === 0) return "context";
  return command === undefined ? "match" : "check";
}

function matcherOf(intent: string, event: string): string | undefined {
  if (event === "PreSkillShellCommand") return "Bash";
  if (isToolEvent(event)) return intents.toolsFor(intent, isGuardable(event));
  return event === "SessionStart" && /\bcompact/i.test(intent) ? "compact" : undefined;
}

function searchOf(
  intent: string,
  event: string,
  matcher: string | undefined,
  stops: string[],
  job: Job,
): Pick<Design, "field" | "patterns" | "example"> {
  const names = new Set(SEARCHED_TOOLS.filter((tool) => selects(matcher, tool)).map((tool) => TOOLS[tool].field));
  const name = !isToolEvent(event) ? "prompt" : names.size === 1 ? [...names][0] : undefined;
  const targets = stops.length > 0 ? stops : intents.targetsIn(intent, name === "command");
  const field = name === "prompt" ? [name] : name ? ["tool_input", name] : ["tool_input"];
  if (targets.length === 0 && job === "check") return NO_SEARCH;
  if (targets.length === 0 && intents.isAboutSecrets(intent)) {
    return { field: name === "file_path" ? ["tool_input"] : field, patterns: [SECRET_PATTERN] };
  }
  // The matcher itself names the one tool that is meant.
  if (stops.length === 0 && matcher?.startsWith("mcp__")) return { field, patterns: ["^"] };
  const texts = targets.length > 0 ? targets : [PLACEHOLDER];
  const example = name === "file_path" ? texts[0].replace(/\*+/g, "x").replace(/\/$/, "/x") : name && texts[0];
  return { field, patterns: texts.map(name === "file_path" ? pathPattern : wordsPattern), example };
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The words in this order, with anything between them. */
function wordsPattern(text: string): string {
  const bounded = (word: string): string =>
    (/^\w/.test(word) ? "\\b" : "") + escaped(word) + (/\w$/.test(word) ? "(?![\\w-])" : "");
  return text.trim().split(/\s+/).map(bounded).join(".*");
}

/** The path, or anything below it, at any depth. */
function pathPattern(glob: string): string {
  const parts = glob.replace(/^(?:[.~]?\/|\*\*\/)|\/\**$/g, "").split(/(\*\*\/?|\*)/);
  return `(^|/)${
    parts.map((part) => part === "*" ? "[^/]*" : part.startsWith("**") ? ".*" : escaped(part)).join("")
  }(/|$)`;
}
