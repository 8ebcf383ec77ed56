import type { HookEvent } from "../language/events.ts";

const OF_ANY_TOOL = ["prompt", "keys"];
/** In an MCP tool, these are as likely a commit's message or a search. */
const OF_CLIENTS_TOOL = [...OF_ANY_TOOL, "message", "input"];

/** The texts that a call hands to an agent, now or later, or types into a terminal where one may run. */
export function promptsIn({ call, input = {} }: HookEvent): string[] {
  const fields = call?.kind === "other" ? OF_CLIENTS_TOOL : call?.kind === "mcp" ? OF_ANY_TOOL : [];
  return fields.map((field) => input[field]).filter((text) => typeof text === "string");
}
