import type { Agent } from "../agent.ts";
import { agentOf, block, specific } from "../dialect.ts";
import { harmless } from "../dialect-tools.ts";

/** OpenAI's Codex CLI. */
export const agent: Agent = agentOf({
  name: "codex",
  title: "Codex",
  events: {
    PreToolUse: { sentAs: "PreToolUse", hasCall: true, refusal: "stop", context: true },
    PostToolUse: { sentAs: "PostToolUse", hasCall: true, refusal: "feedback", context: true },
    UserPromptSubmit: { sentAs: "UserPromptSubmit", refusal: "stop", context: true },
    Stop: { sentAs: "Stop", refusal: "another turn" },
    SessionStart: { sentAs: "SessionStart", context: true },
  },
  tools: {
    Bash: { as: "Bash" },
    apply_patch: { patch: "command" },
    view_image: { as: "Read", fields: { file_path: "path" } },
    spawn_agent: { as: "Agent", fields: { prompt: "message" } },
    ...harmless("close_agent request_user_input resume_agent send_input tool_search update_plan wait_agent"),
  },
  // The payload's `cwd` follows the call's `workdir`, while the hook stays in the start folder.
  details: ({ turn_id }, cwd) => ({ start: cwd, turn: typeof turn_id === "string" ? turn_id : undefined }),

  // A key that Codex does not know voids the whole answer.
  encode(wording, event): object {
    const { refusal, context, notice, input, output } = wording;
    const isDenied = event === "PreToolUse" && refusal !== undefined;
    return {
      ...!isDenied && block(wording),
      systemMessage: notice,
      hookSpecificOutput: specific(event, {
        ...isDenied && { permissionDecision: "deny", permissionDecisionReason: refusal },
        // Codex takes a new input only with "allow", which approves nothing there: its own prompt still comes.
        ...input && { permissionDecision: "allow", updatedInput: input },
        additionalContext: output === undefined ? context : undefined,
      }),
    };
  },
});
