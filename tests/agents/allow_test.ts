import { AGENTS, run, runAgent, testUnder, wiredWorld } from "../support/agents/mod.ts";
import { assert } from "../support/assert.ts";
import { FILES, REASON } from "./support.ts";

testUnder(AGENTS, "the prompt `hookctl allow` lets the stopped call through once", async (agent) => {
  using world = await wiredWorld(agent, { files: FILES });
  const call = run("echo more >> generated/api.txt");
  assert.match((await runAgent(agent, world, [call])).results[0], /`hookctl allow`/);
  const { results } = await runAgent(agent, world, [call, call], { prompt: "hookctl allow", resumes: true });
  assert.equal(world.read("generated/api.txt"), "port: 1\nmore\n");
  assert.match(results.at(-1), REASON);
});
