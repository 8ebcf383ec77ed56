import type { Payload } from "./agent.ts";

/** The client other than Claude Code that a payload is from, if it shows any. VS Code counts as Copilot. */
export function otherSenderOf(payload: Payload): "copilot" | "codex" | "gemini" | "cursor" | undefined {
  const has = (...fields: string[]): boolean => fields.some((field) => payload[field] !== undefined);
  const event = String(payload.hook_event_name ?? "");
  const tool = String(payload.tool_name ?? "");
  if (has("cursor_version", "conversation_id") || tool === "Shell") return "cursor";
  if (/^(?:(?:pre|post)ToolUse|before(?:Shell|MCP)Execution|beforeReadFile)$/.test(event)) return "cursor";
  if (/^(?:Before|After)(?:Tool|Agent)$/.test(event)) return "gemini";
  if (has("timestamp") && /\/chats\/session-[^/]*$/.test(String(payload.transcript_path))) return "gemini";
  if (has("timestamp", "hookEventName", "toolName")) return "copilot";
  // Claude Code names the turn of a message that it displays.
  if ((has("turn_id") && event !== "MessageDisplay") || tool === "apply_patch") return "codex";
  // Of the clients with Claude Code's events, only VS Code has tools with names like `run_in_terminal`.
  return /^(?!mcp__)[a-z]/.test(tool) ? "copilot" : undefined;
}

/** The simple fields at the start of a payload that cannot be parsed. They still tell how to refuse it. */
export function leadingFields(text: string): Payload {
  const [start] = text.slice(0, 4096).split(/"tool_input"|"toolArgs"/, 1);
  return Object.fromEntries([...start.matchAll(/"(\w+)"\s*:\s*"([^"]*)"/g)].map(([, key, value]) => [key, value]));
}
