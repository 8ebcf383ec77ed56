// The other clients' payloads and answers, as they were observed. Cursor's and VS Code's are from their documentation.
import { patchOf } from "./agents/steps.ts";

const now = () => new Date().toISOString();
const specific = (answer) => answer.hookSpecificOutput ?? {};
const blocked = ({ decision, reason }) => decision === "block" ? reason : undefined;
const denied = (fields) => fields.permissionDecision === "deny" ? fields.permissionDecisionReason : undefined;
const patch = (wrap) => ({
  create: (path, line) => wrap(patchOf({ action: "create", path, line })),
  edit: (path, from, to) => wrap(patchOf({ action: "edit", path, from, to })),
});
const SAME_EVENTS = { before: "PreToolUse", after: "PostToolUse", prompt: "UserPromptSubmit", stop: "Stop" };

// Each has the `agent` that serves it, the names of its `events`, the `common` fields of its payloads, its `result` of
// a call, and its `tools`, each of which gives a name and an input. The rest read an answer as that client does.
export const copilot = {
  title: "Copilot CLI",
  agent: "copilot",
  events: SAME_EVENTS,
  common: (cwd) => ({ session_id: "s", timestamp: now(), cwd }),
  result: (text) => ({ tool_result: { result_type: "success", text_result_for_llm: text } }),
  tools: {
    run: (command) => ["Bash", { command, description: "Run it" }],
    read: (path) => ["Read", { path }],
    create: (path, line) => ["Write", { path, file_text: `${line}\n` }],
    edit: (path, from, to) => ["Edit", { path, old_str: from, new_str: to }],
    mcp: (input) => ["my-notes-add_note", input],
  },
  refusal: (answer) => denied(specific(answer)),
  context: (answer) => answer.additionalContext,
  input: (answer) => specific(answer).updatedInput,
  output: (answer) => answer.modifiedResult?.textResultForLlm,
  anotherTurn: blocked,
};

export const copilotWithPatches = {
  ...copilot,
  title: "Copilot CLI with patches",
  tools: { ...copilot.tools, ...patch((text) => ["Edit", text]) },
};

export const vsCode = {
  title: "VS Code",
  agent: "copilot",
  eventField: "hookEventName",
  events: SAME_EVENTS,
  common: (cwd, id) => ({ sessionId: "s", timestamp: now(), cwd, tool_use_id: id }),
  result: (text) => ({ tool_response: text }),
  tools: {
    run: (command) => ["run_in_terminal", { command, isBackground: false }],
    read: (filePath) => ["read_file", { filePath }],
    create: (filePath, line) => ["create_file", { filePath, content: `${line}\n` }],
    edit: (filePath, oldString, newString) => ["multi_replace_string_in_file", {
      replacements: [{ filePath: "other.txt", oldString, newString: "" }, { filePath, oldString, newString }],
    }],
    mcp: (input) => ["mcp_my-notes_add_note", input],
  },
  refusal: (answer) => denied(specific(answer)),
  context: (answer) => specific(answer).additionalContext,
  input: (answer) => specific(answer).updatedInput,
  anotherTurn: (answer) => blocked(specific(answer)),
};

export const codex = {
  title: "Codex",
  agent: "codex",
  events: SAME_EVENTS,
  common: (cwd, id) => ({ session_id: "s", turn_id: "t", cwd, permission_mode: "default", tool_use_id: id }),
  result: (text) => ({ tool_response: text }),
  tools: {
    run: (command) => ["Bash", { command }],
    read: (path) => ["Bash", { command: `cat ${path}` }],
    ...patch((command) => ["apply_patch", { command }]),
    mcp: (input) => ["mcp__my-notes__add_note", input],
  },
  refusal: (answer) => denied(specific(answer)),
  context: (answer) => specific(answer).additionalContext,
  input: (answer) => specific(answer).permissionDecision === "allow" ? specific(answer).updatedInput : undefined,
  output: blocked,
  anotherTurn: blocked,
};

export const gemini = {
  title: "Gemini CLI",
  agent: "gemini",
  events: { before: "BeforeTool", after: "AfterTool", prompt: "BeforeAgent", stop: "AfterAgent" },
  common: (cwd) => ({ session_id: "s", timestamp: now(), cwd }),
  result: (text) => ({ tool_response: { llmContent: text, returnDisplay: text } }),
  tools: {
    run: (command) => ["run_shell_command", { command }],
    read: (file_path) => ["read_file", { file_path }],
    create: (file_path, line) => ["write_file", { file_path, content: `${line}\n` }],
    edit: (file_path, old_string, new_string) => ["replace", { file_path, old_string, new_string }],
    mcp: (input) => ["mcp_my-notes_add_note", input],
  },
  refusal: blocked,
  context: (answer) => specific(answer).additionalContext,
  input: (answer) => specific(answer).tool_input,
  output: blocked,
  anotherTurn: blocked,
};

/** As hookctl's plugin sends and reads them. */
export const opencode = {
  title: "OpenCode",
  agent: "opencode",
  events: SAME_EVENTS,
  common: (cwd, id) => ({ session_id: "s", cwd, tool_use_id: id }),
  result: (text) => ({ tool_response: text }),
  tools: {
    run: (command) => ["bash", { command }],
    read: (filePath) => ["read", { filePath }],
    create: (filePath, line) => ["write", { filePath, content: `${line}\n` }],
    edit: (filePath, oldString, newString) => ["edit", { filePath, oldString, newString }],
    mcp: (input) => ["my-notes_add_note", input],
  },
  refusal: (answer) => answer.refusal,
  context: (answer) => answer.context,
  input: (answer) => answer.input,
  output: (answer) => answer.output,
  anotherTurn: (answer) => answer.refusal,
};

export const cursor = {
  title: "Cursor",
  agent: "cursor",
  events: { before: "preToolUse", after: "postToolUse", prompt: "beforeSubmitPrompt", stop: "stop" },
  common: (cwd, id) => ({ conversation_id: "s", cursor_version: "3.0", workspace_roots: [cwd], tool_use_id: id }),
  result: (text) => ({ tool_output: text }),
  tools: {
    run: (command) => ["Shell", { command, cwd: "" }],
    read: (file_path) => ["Read", { file_path }],
    create: (file_path, line) => ["Write", { file_path, content: `${line}\n` }],
    edit: (file_path, _, to) => ["Write", { file_path, content: `${to}\n` }],
  },
  refusal: (answer) => answer.permission === "deny" ? answer.user_message : undefined,
  context: (answer) => answer.additional_context,
  input: (answer) => answer.updated_input,
  anotherTurn: (answer) => answer.followup_message,
};

export const DIALECTS = [copilot, copilotWithPatches, vsCode, codex, gemini, opencode, cursor];

/** A payload for a moment in `events`. `call` is from the dialect's `tools`. */
export function payloadOf(dialect, world, moment, call, fields) {
  return {
    ...dialect.common(world.project, crypto.randomUUID()),
    [dialect.eventField ?? "hook_event_name"]: dialect.events[moment],
    ...call && { tool_name: call[0], tool_input: call[1] },
    ...fields,
  };
}
