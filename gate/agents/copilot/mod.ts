import { isObject } from "../../../lexer/mod.ts";
import { attempt } from "../../system/files.ts";
import type { Agent, Payload } from "../agent.ts";
import { agentOf, block, specific } from "../dialect.ts";
import { splitsOf } from "../dialect-tools.ts";
import { TOOLS } from "./tools.ts";

/** GitHub Copilot CLI, in both its dialects, and VS Code, which loads the same files. */
export const agent: Agent = agentOf({
  name: "copilot",
  title: "Copilot CLI",
  events: {
    PreToolUse: { sentAs: "PreToolUse", hasCall: true, refusal: "stop", asks: true, context: true },
    PostToolUse: { sentAs: "PostToolUse", hasCall: true, refusal: "feedback", context: true },
    UserPromptSubmit: { sentAs: "UserPromptSubmit", refusal: "stop", context: true },
    Stop: { sentAs: "Stop", refusal: "another turn" },
    SessionStart: { sentAs: "SessionStart", context: true },
  },
  tools: TOOLS,
  // A server's name often has a dash, and a tool's seldom.
  mcpNames: (tool) => tool.startsWith("mcp_") ? splitsOf(tool.slice(4), "_") : splitsOf(tool, "-").reverse(),
  renamed,
  details: ({ tool_response }) => ({ isUnfinished: /exit code [1-9]\d*>\s*$/.test(String(tool_response).slice(-100)) }),

  // The CLI reads some fields only at the top, and VS Code only in `hookSpecificOutput`.
  encode(wording, event): object {
    const { refusal, asks, context, notice, input, output } = wording;
    const permission = refusal === undefined
      ? {}
      : { permissionDecision: asks ? "ask" : "deny", permissionDecisionReason: refusal };
    const shared = {
      ...event === "PreToolUse" ? permission : block(wording),
      additionalContext: output === undefined ? context : undefined,
    };
    return {
      ...shared,
      modifiedArgs: input,
      systemMessage: notice,
      hookSpecificOutput: specific(event, { ...shared, updatedInput: input }),
    };
  },
});

function renamed(payload: Payload, assumedEvent?: string): Payload {
  const { hookEventName, sessionId, toolName, toolArgs } = payload;
  const result = payload.tool_result ?? payload.toolResult;
  // The dialect with fields like `toolName` names no event.
  const event = hookEventName ?? assumedEvent ?? (toolName && result ? "PostToolUse" : undefined);
  const args = typeof toolArgs === "string" ? attempt(() => JSON.parse(toolArgs)) ?? toolArgs : toolArgs;
  return {
    hook_event_name: event,
    session_id: sessionId,
    tool_name: toolName,
    tool_input: args,
    tool_response: isObject(result) ? result.text_result_for_llm ?? result.textResultForLlm : undefined,
    ...payload,
  };
}
