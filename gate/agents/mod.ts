import { type Action, actionsOn } from "../../rules/mod.ts";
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
 * Other clients load Claude Code's settings, or are given a copy. If the payload is one of theirs, this is its adapter.
 * The environment cannot tell, since a client that another one starts inherits it.
 */
export function otherSenderOf(payload: Payload): Promise<Agent | undefined> | undefined {
  const { hook_event_name: event, tool_name: tool = "", timestamp, turn_id, cursor_version } = payload;
  const isPlainlyClaude = claude.factsOf(String(event)) && !(timestamp ?? turn_id ?? cursor_version) &&
    /^(?:$|[A-Z]|mcp__)/.test(String(tool));
  if (isPlainlyClaude) return undefined;
  return import("./recognise.ts").then(({ senderOf }) => {
    const name = senderOf(payload);
    return name && loadAgent(name);
  });
}
