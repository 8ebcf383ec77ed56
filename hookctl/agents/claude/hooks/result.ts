import { attempt, factsOf } from "../../../../gate/mod.ts";
import { isObject } from "../../../../lexer/mod.ts";
import { type FieldFaults, fieldFaults, type JsonObject } from "./answer-fields.ts";

/** How a hook's process ended. */
export interface Result {
  /** Nothing if it ran out of time. */
  code?: number;
  stdout: string;
  stderr: string;
}

/** The settings of a handler that change how its result is read. */
export interface Handling {
  onFailure?: string;
  async?: boolean;
}

/** `pass` is no objection: the usual permission flow goes on. `allow` skips the user's prompt. */
export type Verdict = "block" | "defer" | "ask" | "allow" | "rewrite" | "context" | "pass";

/** What stdout is to the client. It takes only text that begins and ends with a brace for JSON. */
export type Form = "empty" | "text" | "unparsable" | "invalid" | "answer";

export interface Reading {
  verdict: Verdict;
  reason?: string;
  form: Form;
  /** Empty unless the client accepts it. */
  answer: JsonObject;
  faults: FieldFaults;
  /** The client counts it as a failure of the hook. */
  failed: boolean;
}

/** Plain stdout reaches the model on these events. */
export const READS_TEXT = ["SessionStart", "UserPromptSubmit", "UserPromptExpansion"];
const NEVER_FAIL_CLOSED = ["Stop", "SubagentStop", "TaskCompleted", "TeammateIdle"];

export function isStop(verdict: Verdict): boolean {
  return verdict === "block" || verdict === "defer" || verdict === "ask";
}

/** Whether `onFailure: "block"` has any effect on the event. */
export function canFailClosed(event: string): boolean {
  return factsOf(event)?.refusal !== undefined && !NEVER_FAIL_CLOSED.includes(event);
}

/** A hook's result as Claude Code reads it. */
export function readResult(event: string, { code, stdout, stderr }: Result, handling: Handling = {}): Reading {
  const { form: refusal } = factsOf(event) ?? {};
  const { form, answer, faults } = parsedOutput(event, code === undefined ? "" : stdout.trim());
  const specific = (answer.hookSpecificOutput ?? {}) as JsonObject;
  const request = (refusal === "behavior" && specific.decision || {}) as JsonObject;
  const permission = refusal === "permissionDecision"
    ? specific.permissionDecision ?? (answer.decision === "approve" && "allow")
    : request.behavior;
  const failed = code !== 2 && (code !== 0 || form === "unparsable" || form === "invalid");
  const stated = (specific.permissionDecisionReason ?? request.message ?? answer.reason) as string | undefined;
  const context = specific.additionalContext as string | undefined;

  // The first row that applies is the verdict.
  const rows: [applies: unknown, Verdict, reason?: string][] = [
    [handling.async, "pass"],
    [permission === "deny", "block", stated],
    [(refusal === "block" || refusal === "permissionDecision") && answer.decision === "block", "block", stated],
    [refusal === "decline" && (specific.action === "decline" || specific.action === "cancel"), "block"],
    [refusal === "exit" && answer.continue === false, "block", answer.stopReason as string],
    [code === 2 && refusal && refusal !== "behavior", "block", stderr.trim()],
    [failed && event === "WorktreeCreate", "block", stderr.trim()],
    [failed && handling.onFailure === "block" && canFailClosed(event), "block", 'it failed under onFailure: "block"'],
    [permission === "defer", "defer", stated],
    [permission === "ask", "ask", stated],
    [event === "PreSkillShellCommand" && specific.updatedInput, "block"],
    [permission === "allow", "allow", stated],
    [event === "PreToolUse" && specific.updatedInput, "rewrite"],
    [context && factsOf(event)?.refusal === "another turn", "block", context],
    [context && factsOf(event)?.context, "context", context],
    [code === 0 && form === "text" && READS_TEXT.includes(event), "context", stdout.trim()],
  ];
  const [, verdict = "pass", reason] = rows.find(([applies]) => applies) ?? [];
  return { verdict, reason: reason || undefined, form, answer, faults, failed };
}

function parsedOutput(event: string, text: string): Pick<Reading, "form" | "answer" | "faults"> {
  const nothing = { answer: {}, faults: { invalid: [], ignored: [] } };
  if (text[0] !== "{" || text.at(-1) !== "}") return { ...nothing, form: text ? "text" : "empty" };
  const answer: unknown = attempt(() => JSON.parse(text));
  if (!isObject(answer)) return { ...nothing, form: "unparsable" };
  const faults = fieldFaults(event, answer);
  return faults.invalid.length > 0 ? { form: "invalid", answer: {}, faults } : { form: "answer", answer, faults };
}
