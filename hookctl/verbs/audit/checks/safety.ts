import { excerpt, hasSecret, type RuleSet, stopsAmong } from "../../../../rules/mod.ts";
import type { Source } from "../../../project/sources.ts";
import type { Draft, Problem } from "../draft.ts";
import type { Examiner } from "./calls.ts";

/** A draft may come from a model that has read hostile text, so it may only tighten, and run what the agent may. */
export async function safetyProblems(
  { rule, layer }: Draft,
  sources: Source[],
  inForce: RuleSet,
  examiner: Examiner,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  const add = (level: Problem["level"], message: string, fix: string): number =>
    problems.push({ level, check: "safety", message, fix });
  if (rule.rewrite || rule.shadow) {
    add(
      "fault",
      `A draft cannot use "${rule.rewrite ? "rewrite" : "shadow"}".`,
      'Use "deny", and name the alternative.',
    );
  }
  // The diff would hide a secret, and with it a part of what the user agrees to.
  if ([JSON.stringify({ ...rule, examples: undefined }), rule.run ?? ""].some((text) => hasSecret(text))) {
    add("fault", "It holds what looks like a secret.", "Take it out.");
  }
  if (rule.run === undefined) return problems;
  if (layer === "user") {
    add(
      "fault",
      'A "run" rule of the user would run in every project, with no trust.',
      "Leave it as prose, or draft it for one project.",
    );
  }
  const { hits } = await examiner.judge(rule.run, inForce);
  const [stop] = stopsAmong(hits);
  if (stop) add("fault", `The rule ${stop.rule.id} would stop its command.`, "Run only checks and formatters.");
  const unnamed = rule.run.split("&&").map((step) => step.replace(/ ["']?\{file\}["']?/, "").trim())
    .find((step) => !step.startsWith("cd ") && !sources.some(({ text }) => text.includes(step)));
  if (unnamed) {
    add(
      "warning",
      `No instruction file names the command \`${excerpt(unnamed)}\`.`,
      "Check that it is the project's own.",
    );
  }
  return problems;
}
