import { encode } from "../../gate/agents/claude/encode.ts";
import { assert } from "../support/assert.ts";
import { World } from "../support/world.ts";

Deno.test("no objection is exit 0 and no output", async () => {
  using world = new World();
  const calls = ["echo git push --force", { tool: "Unheard", input: { command: "git push -f" } }, {
    tool: "Monitor",
    input: { ws: {} },
  }];
  for (const call of calls) {
    const { code, stdout, stderr } = await world.gate(call);
    assert.deepEqual([code, stdout, stderr], [0, "", ""]);
  }
  assert.equal((await world.gate("git push -f", { event: "UnheardOf" })).stdout, "");
});

Deno.test("a deny is JSON, the reason on stderr and exit 2, on each route to a shell", async () => {
  using world = new World();
  for (const [tool, event] of [["Bash", "PreToolUse"], ["Monitor", "PreToolUse"], ["Bash", "PreSkillShellCommand"]]) {
    const { code, answer, stderr } = await world.gate({ tool, command: "git push -uf origin main" }, { event });
    assert.equal(code, 2);
    assert.match(stderr, /git-force-push/);
    assert.deepEqual(answer.hookSpecificOutput, {
      hookEventName: event,
      permissionDecision: "deny",
      permissionDecisionReason: stderr.trimEnd(),
    });
  }
});

Deno.test("an ask exits 0, and a deny in the same call beats it", async () => {
  using world = new World();
  const asked = await world.gate("git push --force-with-lease");
  assert.deepEqual([asked.code, asked.decision], [0, "ask"]);
  assert.equal((await world.gate("git push --force-with-lease; git push -f")).decision, "deny");
});

Deno.test("an unreadable payload is denied with the cause, and nothing of it is repeated", async () => {
  using world = new World();
  const call = '"hook_event_name":"PreToolUse","tool_name":"Bash"';
  for (
    const stdin of [
      "",
      "private words",
      "[]",
      "{}",
      `{${call},"tool_input":"private"}`,
      `{${call},"tool_input":{"command":5}}`,
      `{${call},"private`,
    ]
  ) {
    const { code, stdout, stderr } = await world.hookctl(["gate"], { stdin });
    assert.equal(code, 2, stdin);
    assert.equal(JSON.parse(stdout).hookSpecificOutput.permissionDecision, "deny");
    assert.match(stderr, /payload is unreadable: \w/);
    assert.doesNotMatch(stdout, /private/);
  }
});

Deno.test("an unreadable payload never forces a turn on Stop", async () => {
  using world = new World();
  for (const [args, stdin] of [[["--event", "Stop"], "garbage"], [[], '{"hook_event_name":"Stop","cwd":']]) {
    const { code, stdout } = await world.hookctl(["gate", ...args], { stdin });
    assert.equal(code, 0);
    assert.deepEqual(Object.keys(JSON.parse(stdout)), ["systemMessage"]);
  }
});

Deno.test("text that bash would reject is denied with its position", async () => {
  using world = new World();
  const { decision, reason } = await world.gate("ls\necho 'open");
  assert.equal(decision, "deny");
  assert.match(reason, /line 2, column 6/);
});

Deno.test("each kind of event gets its own form of refusal", () => {
  const refusal = (event) => {
    const { stdout, code } = encode(event, { decision: "deny", reason: "No." });
    return [code, stdout && JSON.parse(stdout)];
  };
  assert.deepEqual(refusal("UserPromptSubmit"), [0, { decision: "block", reason: "No." }]);
  assert.deepEqual(refusal("TaskCompleted"), [2, ""]);
  assert.deepEqual(refusal("SessionStart"), [0, ""]);
  assert.deepEqual(refusal("PermissionRequest")[1].hookSpecificOutput.decision, { behavior: "deny", message: "No." });
});

Deno.test("control characters never reach a reason, a terminal or the log raw", async () => {
  using world = new World();
  const command = "git push -f $'\\e]0;title\\a' '\x1b[2J\r\u202e\u009b'";
  const outputs = [(await world.gate(command)).reason];
  for (const args of [["check", command], ["explain", command], ["log"], ["log", "--json"]]) {
    outputs.push((await world.hookctl(args)).stdout);
  }
  for (const output of outputs) {
    assert.match(output, /\\u001b/);
    assert.ok(![..."\x1b\x07\r\u202e\u009b"].some((character) => output.includes(character)), output);
  }
});
