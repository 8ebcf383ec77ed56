import { run, runAgent } from "../support/agents/mod.ts";
import { assert } from "../support/assert.ts";

export const REASON = /The build writes these/;

/** A project with one rule. */
export const FILES = {
  ".claude/hookctl/team.jsonc": {
    rules: [{ id: "generated", when: { writes: "generated/**" }, deny: "The build writes these." }],
  },
  "generated/api.txt": "port: 1\n",
  "src/app.txt": "port: 1\n",
};

/** Whether the rule stops a command in a session started like this. The command must run, or fail with the reason. */
export async function isGuarded(agent, world, options) {
  const file = world.path(`generated/${crypto.randomUUID()}`);
  const { results: [text] } = await runAgent(agent, world, [run(`touch ${file}`)], options);
  assert.equal(REASON.test(text), !world.exists(file), text);
  return !world.exists(file);
}
