import { readResult } from "../../hookctl/agents/claude/hooks/result.ts";
import { assert } from "../support/assert.ts";
import { DENY, RESULTS, specific, STOP_RESULTS } from "./results.ts";

const verdictOf = (event, code, stdout, handling) =>
  readResult(event, { code, stdout, stderr: "why" }, handling).verdict;

Deno.test("PreToolUse results are read with and without onFailure", () => {
  for (const [name, code, stdout, open, closed] of RESULTS) {
    assert.equal(verdictOf("PreToolUse", code, stdout), open, name);
    assert.equal(verdictOf("PreToolUse", code, stdout, { onFailure: "block" }), closed, `${name}, closed`);
  }
});

Deno.test("Stop results are read, and never fail closed", () => {
  for (const [name, code, stdout, blocks] of STOP_RESULTS) {
    assert.equal(verdictOf("Stop", code, stdout, { onFailure: "block" }), blocks ? "block" : "pass", name);
  }
});

Deno.test("each event has its own way to refuse", () => {
  const cases = [
    ["PreToolUse", undefined, DENY, {}, "pass"],
    ["PreToolUse", undefined, "", { onFailure: "block" }, "block"],
    ["PreToolUse", 2, DENY, { async: true }, "pass"],
    ["PreToolUse", 0, specific({ updatedInput: { command: "ls" } }), {}, "rewrite"],
    ["PreSkillShellCommand", 0, specific({ updatedInput: { command: "ls" } }, "PreSkillShellCommand"), {}, "block"],
    ["PermissionRequest", 2, "", {}, "pass"],
    ["PermissionRequest", 0, specific({ decision: { behavior: "deny" } }, "PermissionRequest"), {}, "block"],
    ["SessionStart", 2, "", {}, "pass"],
    ["SessionStart", 0, "Branch: main", {}, "context"],
    ["PostToolUse", 0, "Formatted.", {}, "pass"],
    ["TaskCompleted", 0, '{"continue":false}', {}, "block"],
    ["Elicitation", 0, specific({ action: "decline" }, "Elicitation"), {}, "block"],
    ["WorktreeCreate", 1, "", {}, "block"],
  ];
  for (const [event, code, stdout, handling, verdict] of cases) {
    assert.equal(verdictOf(event, code, stdout, handling), verdict, `${event} ${code} ${stdout}`);
  }
});
