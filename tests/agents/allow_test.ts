import { AGENTS, run, runAgent, testUnder, wiredWorld } from "../support/agents/mod.ts";
import { assert } from "../support/assert.ts";
import { INSTALLED } from "../support/installed.ts";
import { FILES, REASON } from "./support.ts";

testUnder(AGENTS, "the prompt `hookctl allow` lets the stopped call through once", async (agent) => {
  using world = await wiredWorld(agent, { files: FILES });
  const call = run("echo more >> generated/api.txt");
  assert.match((await runAgent(agent, world, [call])).results[0], /`hookctl allow`/);
  const { results } = await runAgent(agent, world, [call, call], { prompt: "hookctl allow", resumes: true });
  assert.equal(world.read("generated/api.txt"), "port: 1\nmore\n");
  assert.match(results.at(-1), REASON);
});

const LIFTABLE = {
  ".claude/hookctl/team.jsonc": {
    rules: ["lifted", "kept"].map((id) => ({ id, when: { runs: `touch ${id}` }, deny: "No." })),
  },
  // The gate does not read a committed program, so only the verb itself can refuse.
  "allow.pl": `system("${INSTALLED.replace("~", "$ENV{HOME}")} " . reverse("y- tpek wolla") . " 2>&1");\n`,
};

testUnder(AGENTS, "the user's prompt lifts a rule, and the agent's shell cannot", async (agent) => {
  using world = await wiredWorld(agent, { files: LIFTABLE });
  const steps = ["touch lifted", "touch kept", "perl allow.pl", "touch kept"].map((command) => run(command));
  const { results, requests } = await runAgent(agent, world, steps, { prompt: "hookctl allow lifted" });
  assert.match(JSON.stringify(requests[0]), /The user has lifted the rule lifted/);
  assert.match(results[2], /only the user can allow/);
  assert.deepEqual([world.exists("lifted"), world.exists("kept")], [true, false]);
});
