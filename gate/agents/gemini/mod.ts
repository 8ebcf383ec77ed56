import { isObject } from "../../../lexer/mod.ts";
import type { Agent } from "../agent.ts";
import { agentOf, block, specific } from "../dialect.ts";
import { harmless, splitsOf } from "../dialect-tools.ts";

const EVENTS: Agent["events"] = {
  PreToolUse: { sentAs: "BeforeTool", hasCall: true, refusal: "stop" },
  PostToolUse: { sentAs: "AfterTool", hasCall: true, refusal: "feedback", context: true },
  UserPromptSubmit: { sentAs: "BeforeAgent", refusal: "stop", context: true },
  Stop: { sentAs: "AfterAgent", refusal: "another turn" },
  SessionStart: { sentAs: "SessionStart", context: true },
};

/** Google's Gemini CLI. It can ask, but that hangs a headless run, and no payload says whether a run is one. */
export const agent: Agent = agentOf({
  name: "gemini",
  title: "Gemini CLI",
  events: EVENTS,
  tools: {
    run_shell_command: { as: "Bash", fields: { run_in_background: "is_background" }, folder: ["dir_path"] },
    write_file: { as: "Write" },
    replace: { as: "Edit", fields: { replace_all: "allow_multiple" } },
    read_file: { as: "Read" },
    grep_search: {
      as: "Grep",
      fields: { path: "dir_path", glob: "include_pattern" },
      parts: ({ names_only }) => names_only === true ? [] : [{ output_mode: "content" }],
    },
    glob: { as: "Glob", fields: { path: "dir_path" } },
    google_web_search: { as: "WebSearch" },
    ...harmless("ask_user list_directory write_todos"),
  },
  mcpNames(tool, { mcp_context: given }): [string, string][] {
    if (isObject(given)) return [[String(given.server_name), String(given.tool_name)]];
    return tool.startsWith("mcp_") ? splitsOf(tool.slice(4), "_") : [];
  },
  renamed: ({ tool_response: response, ...payload }) => ({
    last_assistant_message: payload.prompt_response,
    ...payload,
    tool_response: isObject(response) ? response.llmContent : response,
  }),

  encode(wording, event): object {
    const { context, notice, input, output } = wording;
    const fields = { tool_input: input, additionalContext: output === undefined ? context : undefined };
    return {
      ...block(wording),
      systemMessage: notice,
      hookSpecificOutput: specific(EVENTS[event]?.sentAs ?? event, fields),
    };
  },
});
