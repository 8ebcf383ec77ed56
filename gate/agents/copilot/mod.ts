import { isObject } from "../../../lexer/mod.ts";
import type { Agent, Payload } from "../agent.ts";
import { agentOf, block, endOf, specific } from "../dialect.ts";
import { splitsOf } from "../dialect-tools.ts";
import { noteChecks } from "./no-checks.ts";
import { TOOLS } from "./tools.ts";

/** GitHub Copilot CLI, in both its dialects, and VS Code, which loads the same files. */
export const agent: Agent = agentOf({
  name: "copilot",
  title: "Copilot CLI",
  events: {
    PreToolUse: { hasCall: true, refusal: "stop", asks: true, context: true },
    PostToolUse: { hasCall: true, refusal: "feedback", context: true },
    PostToolUseFailure: { hasCall: true, refusal: "feedback", context: true },
    UserPromptSubmit: { refusal: "stop", context: true },
    Stop: { refusal: "another turn" },
    SubagentStop: { refusal: "another turn" },
    SessionStart: { context: true },
    SessionEnd: {},
  },
  tools: TOOLS,
  mcpNames,
  renamed,
  noteChecks,
  hidesNotices: true,
  // Only the CLI sends these, and only it takes a changed result.
  canMask: ({ tool_result, toolResult }) => isObject(tool_result ?? toolResult),
  hasFailed: ({ tool_response }) => /(?:exit code -?[1-9]\d*|still running[^>]*)>\s*$/.test(endOf(tool_response)),

  // The CLI reads some fields only at the top, and VS Code only in `hookSpecificOutput`.
  encode({ refusal, asks, context, notice, input, output }, event): object {
    const permission = refusal === undefined
      ? {}
      : { permissionDecision: asks ? "ask" : "deny", permissionDecisionReason: refusal };
    const shared = {
      ...event === "PreToolUse" ? permission : block({ refusal }),
      additionalContext: context,
    };
    return {
      ...shared,
      modifiedArgs: input,
      modifiedResult: output === undefined ? undefined : { resultType: "success", textResultForLlm: output },
      systemMessage: notice,
      hookSpecificOutput: specific(event, { ...shared, updatedInput: input }),
    };
  },
});

/** A dash joins the server's name to the tool's, and both may have more. One like `add_note` or `addNote` has none. */
function mcpNames(tool: string): [string, string][] {
  if (tool.startsWith("mcp_")) return splitsOf(tool.slice(4), "_");
  const splits = splitsOf(tool, "-");
  return /[_A-Z]/.test(splits.at(-1)?.[1] ?? "") ? splits.reverse() : splits;
}

function renamed(payload: Payload): Payload {
  const { hookEventName, sessionId, toolName, toolArgs } = payload;
  const result = payload.tool_result ?? payload.toolResult;
  return {
    // The dialect with fields like `toolName` names no event.
    hook_event_name: hookEventName ?? (toolName && (result ? "PostToolUse" : "PreToolUse")),
    tool_name: toolName,
    tool_input: toolArgs,
    tool_response: isObject(result) ? result.text_result_for_llm ?? result.textResultForLlm : undefined,
    ...payload,
    // A subagent has a session of its own, but its work is part of its parent's.
    session_id: payload.parent_agent_id ?? payload.session_id ?? sessionId,
  };
}
