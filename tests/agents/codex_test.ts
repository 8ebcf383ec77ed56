import { listHooks } from "../../hookctl/agents/codex/app-server.ts";
import { dirname } from "../../lexer/mod.ts";
import { configure } from "../support/agents/codex.ts";
import { codex, run, runAgent, testUnder, wiredWorld } from "../support/agents/mod.ts";
import { assert } from "../support/assert.ts";
import { INSTALLED, succeed } from "../support/installed.ts";
import { FILES, isGuarded, REASON } from "./support.ts";

testUnder([codex], "the project's rules hold for a call whose workdir is outside it", async (agent) => {
  using world = await wiredWorld(agent, { files: FILES });
  world.write({ "~/work/other/notes.txt": "" });
  const steps = ["touch ../shop/generated/new.txt", "touch generated"].map((command) => run(command, "../other"));
  const { results } = await runAgent(agent, world, steps);
  assert.match(results[0], REASON);
  assert.deepEqual([world.exists("generated/new.txt"), world.exists("../other/generated")], [false, true]);
});

testUnder([codex], "doctor reports an untrusted hook, and an upgrade keeps the user's trust", async (agent) => {
  using world = await wiredWorld(agent, { files: FILES });
  world.env.PATH = `${dirname(await agent.program())}:${world.env.PATH}`;
  const asUsual = { flags: ["-s", "danger-full-access"] };
  const diagnosis = async () => {
    const { findings } = JSON.parse((await world.hookctl(["doctor", "--json"])).stdout);
    return findings.find(({ check }) => check === "codex-trust");
  };
  assert.equal(await isGuarded(agent, world, asUsual), false);
  const { level, fix } = await diagnosis();
  assert.equal(level, "FAIL");
  assert.match(fix, /\/hooks/);

  // What Codex writes when the user trusts the hooks.
  const { hooks } = await listHooks(await world.workspace());
  for (const { key, currentHash } of hooks) configure(world, `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"`);

  world.write({ [INSTALLED]: "#!/bin/sh\necho hookctl 0.0.1\n" });
  await succeed(world, "install", "--agent", "codex");
  assert.equal((await diagnosis()).level, "PASS");
  assert.equal(await isGuarded(agent, world, asUsual), true);
  // The trust is in the user's config, which is why self-protection asks about this flag.
  const flags = [...asUsual.flags, "--ignore-user-config"];
  assert.equal(await isGuarded(agent, world, { flags }), false);
});
