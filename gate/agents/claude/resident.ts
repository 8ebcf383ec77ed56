// An `mcp_tool` handler cannot send its payload whole. It names each field, and the client fills that in as text.
import type { Workspace } from "../../host/workspace.ts";
import { attempt, readTextFile } from "../../system/files.ts";
import { loadedSettings } from "./settings.ts";

/**
 * The events of every tool call. All others stay with the command, so the server cannot be told what the user typed.
 */
export const RESIDENT_EVENTS: string[] = ["PreToolUse", "PostToolUse", "PostToolUseFailure"];

const TEXT_FIELDS = (
  "hook_event_name session_id transcript_path cwd prompt_id permission_mode agent_id agent_type model tool_name " +
  "tool_use_id error"
).split(" ");
const JSON_FIELDS = "tool_input tool_response mcp_server effort context_window duration_ms is_interrupt".split(" ");

/** Every field that the client has for these events. */
export const RESIDENT_FIELDS: string[] = [...TEXT_FIELDS, ...JSON_FIELDS];

/** The handler's `input`. Only a list has a length, which tells it from a text that looks like one. */
export const RESIDENT_INPUT: Record<string, string> = {
  ...Object.fromEntries(RESIDENT_FIELDS.map((field) => [field, `\${${field}}`])),
  blocks: "${tool_response.length}",
};

/** The payload that a command would have got. A field that the event lacks arrives empty. */
export function payloadFrom(input: Record<string, unknown>): Record<string, unknown> {
  // An MCP tool's result is a list of blocks, or else a text, which may well hold JSON.
  const isText = (field: string): boolean =>
    TEXT_FIELDS.includes(field) || (field === "tool_response" && !!input.mcp_server && !input.blocks);
  const payload: Record<string, unknown> = {};
  for (const field of RESIDENT_FIELDS) {
    const text = input[field];
    if (typeof text !== "string" || text === "") continue;
    payload[field] = isText(field) ? text : attempt(() => JSON.parse(text)) ?? text;
  }
  return payload;
}

/** The variables that the settings set, as one text. The client passes on a change to commands, but not to a server. */
export function configuredVariables(workspace: Workspace): string {
  const textOf = (path: string): string => attempt(() => readTextFile(path)) ?? "";
  return loadedSettings(workspace).map(({ path }) => textOf(path)).filter((text) => text.includes('"env"'))
    .map((text) => attempt(() => JSON.stringify(JSON.parse(text).env))).join("");
}

/** A gate's output, with one more notice for the user. */
export function withNotice(stdout: string, notice: string): string {
  const output = JSON.parse(stdout || "{}");
  return JSON.stringify({ ...output, systemMessage: [output.systemMessage ?? [], notice].flat().join("\n") });
}
