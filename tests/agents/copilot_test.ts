// Copilot CLI also loads a trusted project's Claude Code settings.
import { copilot, copilotWithPatches, edit, read, run, runAgent, testUnder, worldWith } from "../support/agents/mod.ts";
import { assert } from "../support/assert.ts";
import { succeed } from "../support/installed.ts";
import { FILES, REASON } from "./support.ts";

const TRUSTED = { env: { COPILOT_ALLOW_ALL: "true" } };

testUnder(
  [copilot, copilotWithPatches],
  "Claude Code's wiring lets it work, and denies with the reason",
  async (agent) => {
    using world = worldWith(agent, { files: FILES });
    await succeed(world, "install", "--project");
    const { results } = await runAgent(agent, world, [
      read("src/app.txt"),
      edit("src/app.txt", "port: 1", "port: 2"),
      edit("generated/api.txt", "port: 1", "port: 2"),
      run("touch generated/new.txt"),
    ], TRUSTED);
    assert.match(results[0], /port: 1/);
    assert.equal(world.read("src/app.txt"), "port: 2\n");
    assert.equal(world.git("status", "--short", "generated"), "");
    for (const text of results.slice(2)) assert.match(text, REASON);
  },
);

testUnder([copilot], "with both wirings, a stop is logged once, and a rule's command runs once", async (agent) => {
  const rules = ["PreToolUse", "PostToolUse", "Stop"].map((on) => ({
    id: on.toLowerCase(),
    on,
    when: on === "Stop" ? undefined : { runs: "touch made" },
    run: `echo ${on} >> ../runs`,
  }));
  using world = worldWith(agent, { files: { ...FILES, ".claude/hookctl/runs.jsonc": { rules } } });
  await succeed(world, "trust", "--yes");
  await succeed(world, "install", "--project");
  await succeed(world, "install", "--agent", "copilot");
  const { results } = await runAgent(agent, world, [run("touch generated/new.txt"), run("touch made")], TRUSTED);
  assert.match(results[0], REASON);
  assert.equal(world.read("~/.claude/hookctl/state/log.jsonl").trim().split("\n").length, 1);
  assert.equal(world.read("../runs"), "PreToolUse\nPostToolUse\nStop\n");
});
