import { PATH_FIELDS } from "../../lexer/mod.ts";
import { wordsOf } from "../match/commands.ts";
import { compileRegex } from "../match/regex-engine.ts";
import { actionsOn, eventsOf, isToolEvent } from "./events.ts";
import { KIND } from "./keys.ts";
import { patternFault, slipFor } from "./pattern-faults.ts";
import { type Action, actionOf, type Condition, listOf, type Rule } from "./rule.ts";
import { subjectsOf } from "./subjects.ts";

export type Path = (string | number)[];

/** Something wrong at a place in a file. With `onKey`, the key is at fault and not its value. */
export interface Fault {
  path: Path;
  message: string;
  onKey?: boolean;
}

const ACTIONS: Action[] = ["deny", "ask", "context", "run", "rewrite"];
const PATH_KEYS = ["reads", "writes", "deletes", "covers"] as const;
const MODES = {
  reads: ["load", "print", "copy", "upload", "stage"],
  variable: ["load", "print", "copy", "upload"],
  writes: ["replace", "append", "edit", "create", "attributes", "remove", "move"],
  deletes: ["remove", "move"],
};
const INPUT_FIELDS = "command description timeout run_in_background dangerouslyDisableSandbox file_path content " +
  "old_string new_string replace_all notebook_path new_source pattern path glob prompt subagent_type model url query";
const EVENT_FIELDS =
  "session_id transcript_path cwd hook_event_name source prompt permission_mode tool_name tool_input " +
  "tool_response error stop_hook_active last_assistant_message file_path agent_id agent_type trigger reason command_name";

/** What would keep a well-formed rule from ever firing, or from doing what it says. */
export function* faultsInRule(rule: Rule, path: Path): Iterable<Fault> {
  const actions = ACTIONS.filter((action) => rule[action] !== undefined);
  if (actions.length === 0) {
    return yield { path, message: `the rule has no action. Add one of: ${ACTIONS.join(", ")}.` };
  }
  if (actions.length > 1) {
    yield {
      path: [...path, actions[1]],
      onKey: true,
      message: `a rule has one action. Put "${actions[1]}" in a rule of its own.`,
    };
  }
  const action = actionOf(rule);
  for (const event of listOf(rule.on)) {
    const possible = actionsOn(event);
    if (
      possible.includes(action) ||
      (action === "ask" && listOf(rule.on).includes("PreToolUse") && event === "PreSkillShellCommand")
    ) continue;
    const advice = possible.length > 0 ? `It can carry: ${possible.join(", ")}.` : "It takes no rules.";
    yield { path: [...path, action], onKey: true, message: `${event} cannot carry "${action}". ${advice}` };
  }
  for (const key of ["timeout", "feedback"] as const) {
    if (rule[key] !== undefined && action !== "run") {
      yield { path: [...path, key], onKey: true, message: `"${key}" goes with "run". Remove it.` };
    }
  }
  if (rule.rewrite && Object.keys(rule.rewrite).length !== 1) {
    yield { path: [...path, "rewrite"], message: "a rewrite has one of: program, prefix, into, input." };
  }
  if (/^(?:[/~]|\.?\/*$)|(?:^|\/)\.(?:\.|git|claude)(?:\/|$)/.test(rule.rewrite?.into ?? "folder")) {
    yield {
      path: [...path, "rewrite", "into"],
      message: 'name a folder of its own in the project, such as ".scratch".',
    };
  }
  if (!rule.when && action !== "run" && action !== "context" && eventsOf(rule).includes("PreToolUse")) {
    yield { path, message: 'the rule would fire on every call. Add "when".' };
  }
  for (const key of ["when", "unless"] as const) {
    const condition = rule[key];
    if (!condition) continue;
    yield* faultsInCondition(condition, [...path, key]);
    const toolless = eventsOf(rule).find((event) => !isToolEvent(event));
    if (toolless && (subjectsOf(condition).named || condition.tool || condition.input || condition.also)) {
      yield {
        path: [...path, key],
        message: `${toolless} has no tool call. Match its "fields", or use "branch" or "dirty".`,
      };
    }
  }
}

export function* faultsInCondition(condition: Condition, path: Path): Iterable<Fault> {
  if (Object.keys(condition).length === 0) {
    yield { path, message: 'the condition is empty. Add a key such as "runs" or "writes".' };
  }
  const commands = [condition, ...condition.all ?? []].flatMap(({ runs }) =>
    typeof runs === "string" ? wordsOf(runs)[0] : []
  );
  const readsTwoPrograms = new Set(commands.filter((program) => /^[\w.-]+$/.test(program))).size > 1;
  if (subjectsOf(condition).possible === 0 || readsTwoPrograms) {
    yield {
      path,
      message: 'no single effect meets all of this. Use "any" for either, or "also" for a second effect of the call.',
    };
  }
  const { named, possible } = subjectsOf(condition);
  const tools = listOf(condition.tool).flatMap((tool) => typeof tool === "string" ? tool.split("|") : "");
  if (named && tools.length > 0 && tools.every((tool) => !(named & possible & effectsOfTool(tool)))) {
    yield { path, message: `${tools.join(" or ")} never has such an effect. Remove "tool", or match its "input".` };
  }
  for (const [key, modes] of Object.entries(MODES)) {
    if (key in condition && condition.how && !listOf(condition.how).some((mode) => modes.includes(mode))) {
      yield { path: [...path, "how"], message: `with "${key}", use one of: ${modes.join(", ")}.` };
    }
  }

  for (const [key, value] of Object.entries(condition)) {
    for (const [index, item] of listOf<unknown>(value).entries()) {
      const message = typeof item === "string" ? patternFault(key, item) : undefined;
      if (message) yield { path: Array.isArray(value) ? [...path, key, index] : [...path, key], message };
    }
  }
  for (const key of PATH_KEYS) {
    const globs = listOf(condition[key]);
    if (globs.length > 0 && globs.every((glob) => glob !== true && glob[0] === "!")) {
      yield { path: [...path, key], message: 'a "!" glob only takes paths out. Put a glob such as "**" before it.' };
    }
  }
  for (const [key, known] of [["input", INPUT_FIELDS], ["fields", EVENT_FIELDS]] as const) {
    for (const field of Object.keys(condition[key] ?? {})) {
      const message = slipFor(field.split(".")[0], known, "field");
      if (message) yield { path: [...path, key, field], onKey: true, message };
    }
  }

  for (const [key, value] of Object.entries(condition)) {
    if (key === "not" || key === "also") yield* faultsInCondition(value, [...path, key]);
    else if (key !== "all" && key !== "any") yield* regexFaults(value, [...path, key]);
    else for (const [index, inner] of value.entries()) yield* faultsInCondition(inner, [...path, key, index]);
  }
}

/** The kinds of effect that a tool's calls can have. A pattern may name any tool. */
function effectsOfTool(tool: string): number {
  if (tool === "Read" || tool === "Grep") return KIND.read;
  if (tool === "WebFetch") return KIND.fetch;
  if (PATH_FIELDS[tool]) return KIND.write;
  return /^(?!Bash$|Monitor$)\w+$|^mcp__/.test(tool) ? 0 : ~0;
}

function* regexFaults(value: unknown, path: Path): Iterable<Fault> {
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    const innerPath = [...path, Array.isArray(value) ? Number(key) : key];
    const isFieldName = path.at(-1) === "input" || path.at(-1) === "fields" || path.at(-1) === "env";
    if (key !== "regex" || typeof inner !== "string" || isFieldName) yield* regexFaults(inner, innerPath);
    else {
      try {
        compileRegex(inner);
      } catch (error) {
        yield {
          path: innerPath,
          message: `${(error as Error).message}. Use RE2 syntax: no lookaround, no backreferences.`,
        };
      }
    }
  }
}
