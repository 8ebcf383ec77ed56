import type { Answer, Reply } from "../agent.ts";
import { factsOf } from "./events.ts";

/** The answer in the form that its event takes. No objection is no output. */
export function encode(
  event: string,
  { decision, reason = "", question = reason, advice, context = [], notices = [], input, output: toolOutput }: Answer,
): Reply {
  const facts = factsOf(event) ?? {};
  const refusal = decision && facts.form;
  // Where nobody can be asked, an ask is a refusal.
  const asks = decision === "ask" && facts.asks;
  const output: Record<string, unknown> = {};
  const specific: Record<string, unknown> = {};
  if (refusal === "permissionDecision") {
    specific.permissionDecision = asks ? "ask" : "deny";
    specific.permissionDecisionReason = asks ? question : reason;
  }
  if (refusal === "behavior") specific.decision = { behavior: "deny", message: reason };
  if (refusal === "decline") specific.action = "decline";
  if (refusal === "block") Object.assign(output, { decision: "block", reason });
  if (input && decision !== "deny") specific.updatedInput = input;
  if (toolOutput !== undefined) specific.updatedToolOutput = toolOutput;
  const told = asks && advice ? [advice, ...context] : context;
  if (told.length > 0 && facts.context) specific.additionalContext = told.join("\n\n");
  if (notices.length > 0) output.systemMessage = notices.join("\n");
  if (Object.keys(specific).length > 0) output.hookSpecificOutput = { hookEventName: event, ...specific };

  // A deny holds through exit code and stderr even if the client cannot read the JSON.
  const exits = refusal === "exit" || (refusal === "permissionDecision" && !asks);
  const stdout = Object.keys(output).length > 0 ? `${JSON.stringify(output)}\n` : "";
  return { stdout, stderr: exits ? `${reason}\n` : "", code: exits ? 2 : 0 };
}
