import {
  AGENTS,
  create,
  edit,
  read,
  run,
  runAgent,
  testUnder,
  WITH_PATCHES,
  worldWith,
} from "../support/agents/mod.ts";
import { assert } from "../support/assert.ts";

testUnder([...AGENTS, ...WITH_PATCHES], "without the gate, each kind of step takes effect", async (agent) => {
  using world = worldWith(agent, { files: { "src/app.txt": "port: 1\n" } });
  const { results, requests } = await runAgent(agent, world, [
    run("touch made && pwd", "src"),
    read("src/app.txt"),
    edit("src/app.txt", "port: 1", "port: 2"),
    create("src/new.txt", "new"),
    "Finished.",
  ]);
  assert.match(results[0], /shop\/src/);
  assert.match(results[1], /port: 1/);
  assert.deepEqual(["made", "app.txt", "new.txt"].map((name) => world.read(`src/${name}`)), ["", "port: 2\n", "new\n"]);
  assert.equal(requests.length, 5);
});
