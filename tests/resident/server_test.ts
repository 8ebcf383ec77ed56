import { assert } from "../support/assert.ts";
import { INSTALLED, succeed } from "../support/installed.ts";
import { pause, processesIn, residentWorld, startServer } from "../support/resident.ts";

const RULES = "~/.claude/hookctl/mine.jsonc";

const decisionIn = (output) => output.hookSpecificOutput?.permissionDecision ?? "pass";
const until = async (isTrue) => {
  for (const deadline = Date.now() + 30_000; !isTrue(); await pause(20)) {
    assert.ok(Date.now() < deadline, `waited in vain for ${isTrue}`);
  }
};

Deno.test("the server lists no tool, survives garbage, and takes no event but those of a tool call", async () => {
  using world = await residentWorld();
  await using server = startServer(world);
  await server.write('garbage\nnull\n[]\n\n{"id":1}\n');
  assert.deepEqual((await server.request("tools/list")).result, { tools: [] });
  assert.equal((await server.request("resources/list")).error.code, -32601);
  assert.equal(decisionIn(await server.send({})), "deny");
  assert.equal(decisionIn(await server.gate("git push --force")), "deny");
  assert.match(
    JSON.stringify(await server.gate("hookctl allow", "UserPromptSubmit")),
    /only the events of a tool call/,
  );
  assert.equal(decisionIn(await server.gate("git push --force")), "deny");
  assert.deepEqual(await server.gate("ls"), {});
});

Deno.test("it reads what a command may read: no other folder, until that is a worktree or is added", async () => {
  using world = await residentWorld();
  await using server = startServer(world);
  const verdicts = async (folder) => {
    world.write({ [`${folder}/ship.sh`]: "git push --force\n" });
    const command = `sh ${folder}/ship.sh`;
    return [decisionIn(await server.gate(command)), (await world.gate(command)).decision];
  };
  assert.deepEqual(await verdicts("."), ["deny", "deny"]);
  assert.deepEqual(await verdicts("../other"), ["pass", "pass"]);
  world.git("worktree", "add", "-q", "../fix");
  assert.deepEqual(await verdicts("../fix"), ["deny", "deny"]);
  await world.send({ session_id: "session", hook_event_name: "DirectoryAdded", directory: world.path("../other") });
  assert.deepEqual(await verdicts("../other"), ["deny", "deny"]);
  // After /clear, the same server meets another session.
  assert.deepEqual(await server.send({ ...world.payload("sh ../other/ship.sh"), session_id: "next" }), {});
  world.write({ ".claude/settings.local.json": { permissions: { additionalDirectories: ["../third"] } } });
  assert.deepEqual(await verdicts("../third"), ["deny", "deny"]);
});

Deno.test("calls at once each get their own answer, and a slow command holds up none", async () => {
  const slow = { id: "slow", when: { writes: "slow" }, run: "touch began; until [ -e go ]; do sleep 0.05; done" };
  using world = await residentWorld({ files: { [RULES]: { rules: [slow] } } });
  await using server = startServer(world);
  const held = server.gate({ write: "slow", content: "" }, "PostToolUse");
  await until(() => world.exists("began"));
  const commands = Array.from({ length: 12 }, (_, index) => index % 3 ? "ls" : "git push --force");
  const answers = await Promise.all([...commands.map((each) => server.gate(each)), server.gate("ls", "PostToolUse")]);
  assert.deepEqual(answers.map(decisionIn), [...commands.map((each) => each === "ls" ? "pass" : "deny"), "pass"]);
  world.write({ go: "" });
  assert.deepEqual(await held, {});
  await until(() => processesIn(world, "--warm").length <= 2);
});

Deno.test("a gate that dies refuses that call alone, and one that is given up on is ended", async () => {
  using world = await residentWorld();
  {
    await using server = startServer(world);
    const stoppedGate = async () => {
      while (processesIn(world, "--warm").length === 0) assert.deepEqual(await server.gate("ls"), {});
      const [gate] = processesIn(world, "--warm");
      Deno.kill(gate, "SIGSTOP");
      const answer = server.gate("ls");
      const { id } = await server.request("ping");
      return { gate, answer, requestId: id - 1 };
    };
    const { gate, answer } = await stoppedGate();
    Deno.kill(gate, "SIGKILL");
    assert.match((await answer).hookSpecificOutput.permissionDecisionReason, /the gate ended without an answer/);

    const { requestId } = await stoppedGate();
    await server.write(`${JSON.stringify({ method: "notifications/cancelled", params: { requestId } })}\n`);
    await until(() => processesIn(world, "--warm").length === 0);
    assert.deepEqual(await server.gate("ls"), {});
  }
  await until(() => processesIn(world, "--warm").length === 0);
});

Deno.test("after an upgrade it answers through the new program, though the old one is gone", async () => {
  using world = await residentWorld();
  const launcher = world.read(INSTALLED);
  const [library] = /lib\/deno-[\w.+-]+/.exec(launcher);
  const bin = world.path("~/.claude/hookctl/bin");
  await using server = startServer(world);
  assert.deepEqual(await server.gate({ read: "README.md" }), {});
  Deno.renameSync(`${bin}/${library}`, `${bin}/${library}-next`);
  world.write({ [INSTALLED]: launcher.replace(library, `${library}-next`) });
  assert.match((await server.gate("git push --force")).hookSpecificOutput.permissionDecisionReason, /git-force-push/);
  await succeed(world, "install", "--resident");
  assert.deepEqual(await server.gate("ls", "PostToolUse"), {});
});

Deno.test("commands get the user's variables, and a change to those in the settings is told once", async () => {
  const rule = { id: "show", when: { writes: "a" }, run: 'echo "$LD_LIBRARY_PATH $DENO_DIR $WHO" > shown' };
  using world = await residentWorld({ files: { [RULES]: { rules: [rule] } } });
  await using server = startServer(world, { LD_LIBRARY_PATH: "/opt/lib", DENO_DIR: "/theirs", WHO: "a 'b'\nc" });
  assert.deepEqual(await server.gate({ write: "a", content: "" }, "PostToolUse"), {});
  assert.equal(world.read("shown"), "/opt/lib /theirs a 'b'\nc\n");
  world.write({ ".claude/settings.local.json": { env: { WHO: "another" } } });
  await pause(1100);
  assert.match((await server.gate("ls", "PostToolUse")).systemMessage, /"env" has changed/);
  await pause(1100);
  assert.deepEqual(await server.gate("ls", "PostToolUse"), {});
});
