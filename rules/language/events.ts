import { type Action, listOf, type Rule } from "./rule.ts";

/** A hook's input. The client adds fields freely. */
export interface HookEvent {
  hook_event_name: string;
  cwd: string;
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  [field: string]: unknown;
}

export interface EventFacts {
  /** The field that a matcher in the settings is tested against. */
  matcher?: string;
  /** The form of a refusal, where there is one. */
  refusal?: "permissionDecision" | "behavior" | "block" | "exit" | "decline";
  /** What a refusal does, where it does not simply stop the thing. */
  refusalMeans?: "feedback" | "another turn";
  /** It can carry `additionalContext`. */
  context?: boolean;
  asks?: boolean;
  /** It stands between the agent and an action, so a failure of the gate refuses the action. */
  guard?: boolean;
  /** `install` wires it whether or not a rule uses it. */
  everyday?: boolean;
  /** A hook there takes over the client's own work, or is not waited for, so rules stay away. */
  noRules?: boolean;
}

const TOOL = "tool_name";

/** Every event of the hook protocol. */
export const EVENTS: Record<string, EventFacts> = {
  PreToolUse: { matcher: TOOL, refusal: "permissionDecision", asks: true, context: true, guard: true, everyday: true },
  PreSkillShellCommand: { matcher: TOOL, refusal: "permissionDecision", guard: true, everyday: true },
  PermissionRequest: { matcher: TOOL, refusal: "behavior" },
  PermissionDenied: { matcher: TOOL },
  PostToolUse: { matcher: TOOL, refusal: "block", refusalMeans: "feedback", context: true, everyday: true },
  PostToolUseFailure: { matcher: TOOL, refusal: "block", refusalMeans: "feedback", context: true },
  PostToolBatch: { refusal: "block", context: true },
  UserPromptSubmit: { refusal: "block", context: true, everyday: true },
  UserPromptExpansion: { matcher: "command_name", refusal: "block", context: true },
  Stop: { refusal: "block", refusalMeans: "another turn", context: true, everyday: true },
  SubagentStop: {
    matcher: "agent_type",
    refusal: "block",
    refusalMeans: "another turn",
    context: true,
    everyday: true,
  },
  SubagentStart: { matcher: "agent_type", context: true },
  SessionStart: { matcher: "source", context: true, everyday: true },
  Setup: { matcher: "trigger", context: true },
  SessionEnd: { matcher: "reason" },
  ConfigChange: { matcher: "source", refusal: "block" },
  PreCompact: { matcher: "trigger", refusal: "block" },
  PostCompact: { matcher: "trigger" },
  PreModelSwitch: { refusal: "permissionDecision", asks: true },
  PostModelSwitch: { context: true },
  TaskCreated: { refusal: "block" },
  TaskCompleted: { refusal: "exit" },
  TeammateIdle: { refusal: "exit" },
  Elicitation: { matcher: "mcp_server_name", refusal: "decline" },
  ElicitationResult: { matcher: "mcp_server_name", refusal: "decline" },
  WorktreeCreate: { refusal: "exit", noRules: true },
  WorktreeRemove: { noRules: true },
  CwdChanged: {},
  FileChanged: { matcher: "file_path" },
  DirectoryAdded: { matcher: "source" },
  InstructionsLoaded: { matcher: "load_reason" },
  Notification: { matcher: "notification_type", context: true },
  MessageDisplay: {},
  StopFailure: { matcher: "error" },
  Interrupt: {},
};

export function factsOf(event: string): EventFacts | undefined {
  return Object.hasOwn(EVENTS, event) ? EVENTS[event] : undefined;
}

export function isToolEvent(event: string): boolean {
  return factsOf(event)?.matcher === TOOL;
}

/** The actions that a rule on this event may have. */
export function actionsOn(event: string): Action[] {
  const facts = factsOf(event);
  if (!facts || facts.noRules) return [];
  const possible: Record<Action, unknown> = {
    deny: facts.refusal,
    ask: facts.asks,
    context: facts.context,
    run: !facts.guard,
    rewrite: event === "PreToolUse",
  };
  return (Object.keys(possible) as Action[]).filter((action) => possible[action]);
}

const GUARDS = ["PreToolUse", "PreSkillShellCommand"];

/** The events that a rule applies to. A rule on tool calls also holds for a skill's inline commands. */
export function eventsOf(rule: Rule): string[] {
  const stops = rule.deny !== undefined || rule.ask !== undefined;
  if (rule.on === undefined) return stops ? GUARDS : [rule.run === undefined ? "PreToolUse" : "PostToolUse"];
  const events = listOf(rule.on);
  return stops && events.includes(GUARDS[0]) && !events.includes(GUARDS[1]) ? [...events, GUARDS[1]] : events;
}
