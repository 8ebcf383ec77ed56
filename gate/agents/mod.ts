import { type Action, actionsOn, type HookEvent, isGuard } from "../../rules/mod.ts";
import type { Agent, Payload } from "./agent.ts";
import { claude } from "./claude/mod.ts";

const LOADERS = {
  claude: () => Promise.resolve({ agent: claude }),
  copilot: () => import("./copilot/mod.ts"),
  codex: () => import("./codex/mod.ts"),
  gemini: () => import("./gemini/mod.ts"),
  opencode: () => import("./opencode/mod.ts"),
  cursor: () => import("./cursor/mod.ts"),
};

export type AgentName = keyof typeof LOADERS;

export const AGENT_NAMES = Object.keys(LOADERS) as AgentName[];

export function isAgentName(name: string): name is AgentName {
  return Object.hasOwn(LOADERS, name);
}

export async function loadAgent(name: AgentName): Promise<Agent> {
  return (await LOADERS[name]()).agent;
}

/** The actions that take effect in a client on an event, by its name in rule files. An ask that does not is a deny. */
export function actionsIn(agent: Agent, event: string): Action[] {
  const facts = agent.factsOf(event);
  return facts ? actionsOn(event, facts).filter((action) => !facts.lacks?.includes(action)) : [];
}

/**
 * The adapter for a payload that has come through `wired`'s settings. Other clients load Claude Code's, or are given a
 * copy. Only the payload tells, since a client that another one starts inherits its environment.
 */
export async function senderOf(payload: Payload | undefined, text: string, wired: Agent): Promise<Agent> {
  if (wired.name !== "claude" || (payload && isPlainlyClaudes(payload))) return wired;
  const { leadingFields, otherSenderOf } = await import("./recognise.ts");
  const name = otherSenderOf(payload ?? leadingFields(text));
  return name ? await loadAgent(name) : wired;
}

function isPlainlyClaudes(payload: Payload): boolean {
  const { hook_event_name: event, tool_name: tool, prompt_id, timestamp, turn_id, cursor_version } = payload;
  return prompt_id !== undefined || (claude.factsOf(String(event)) !== undefined &&
    !(timestamp ?? turn_id ?? cursor_version) && (tool === undefined || Object.hasOwn(claude.tools, String(tool))));
}

/** Whether an event that its adapter does not know may stand before a call, so that it must not pass unjudged. */
export function mayBeGuard({ name, tool }: HookEvent, assumedEvent: string | undefined): boolean {
  return assumedEvent ? isGuard(assumedEvent) : tool !== undefined && /^(?:pre|before)/i.test(name);
}
