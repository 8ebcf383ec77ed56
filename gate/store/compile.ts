import { prepared, validate } from "../../rules/mod.ts";
import type { Reading } from "./rule-cache.ts";
import { BUILD } from "./version.ts";

/** Validates a rule file that has changed. If it has problems, the rules are those of its last valid version. */
export function readAnew(path: string, text: string, lastValid: unknown, fault?: string): Reading {
  const current = validate(text);
  const problems = fault ? [`1:1: ${fault}`] : current.problems;
  const standIn = problems.length > 0 && typeof lastValid === "string" ? lastValid : undefined;
  const { content: { rules, overrides }, positions } = standIn === undefined ? current : validate(standIn);
  const content = { rules: rules?.map((rule) => prepared(rule, positions[rule.id])), overrides };
  const ofOverrides = Object.fromEntries(Object.entries(positions).filter(([key]) => key.startsWith("overrides.")));
  return { path, build: BUILD, content, positions: ofOverrides, problems, lastValid: standIn };
}
