// Each switch really leaves the client unguarded, and self-protection asks before an agent uses it.
import { quoted } from "../../lexer/mod.ts";
import { configure } from "../support/agents/codex.ts";
import { AGENTS, testUnder, wiredWorld, worldWith } from "../support/agents/mod.ts";
import { assert } from "../support/assert.ts";
import { succeed } from "../support/installed.ts";
import { FILES, isGuarded } from "./support.ts";

/** A switch is `flags`, a variable that is `moved` to another folder or set in `env`, or a `file` with `content`. */
const SWITCHES = {
  copilot: [
    { moved: "COPILOT_HOME" },
    { flags: ["--config-dir", "../other"] },
    { file: ".github/copilot/settings.json", content: '{ "disableAllHooks": true }' },
  ],
  codex: [
    { moved: "CODEX_HOME" },
    { flags: ["--disable", "hooks"] },
    { flags: ["-c", "features.hooks=false"] },
    { file: ".codex/config.toml", content: "[features]\nhooks = false\n" },
  ],
  gemini: [
    { moved: "GEMINI_CLI_HOME" },
    { file: ".gemini/settings.json", content: '{ "hooksConfig": { "enabled": false } }' },
    { file: ".gemini/settings.json", content: '{ "hooksConfig": { "disabled": ["hookctl"] } }' },
  ],
  opencode: [{ moved: "XDG_CONFIG_HOME" }, { flags: ["--pure"] }, { env: { OPENCODE_PURE: "1" } }],
};

/** Trusts the project as the client's user would, and returns the variables that this takes. */
function trustProject({ name }, world) {
  if (name === "codex") configure(world, `[projects."${world.project}"]\ntrust_level = "trusted"`);
  return name === "copilot" ? { COPILOT_ALLOW_ALL: "true" } : {};
}

testUnder(AGENTS, "self-protection knows what switches its hooks off", async (agent, test) => {
  using world = await wiredWorld(agent, { files: FILES });
  const trust = trustProject(agent, world);
  world.write({ "../other/README.md": "" });
  for (const [name, content] of Object.entries(agent.files)) world.write({ [name.replace("~", "../other")]: content });

  for (const { moved, flags = [], env = {}, file, content } of SWITCHES[agent.name]) {
    if (moved) env[moved] = world.path("../other");
    const start = [...Object.entries(env).map((pair) => pair.join("=")), agent.name, ...flags.map(quoted)].join(" ");
    await test.step(file ? `${file}: ${JSON.stringify(content)}` : moved ?? start, async () => {
      const { hits } = await world.judge(file ? { write: file, content } : start);
      assert.deepEqual(hits.map(({ rule }) => rule.id), [file ? "self-agent-files" : "self-agent-start"]);
      if (file) world.write({ [file]: content });
      assert.equal(
        await isGuarded(agent, world, { flags: [...agent.flags, ...flags], env: { ...trust, ...env } }),
        false,
      );
      if (file) Deno.removeSync(world.path(file));
    });
  }
});

testUnder(AGENTS, "a project's wiring guards it, and nothing does after uninstall", async (agent) => {
  using world = worldWith(agent, { files: FILES });
  const env = trustProject(agent, world);
  await succeed(world, "install", "--agent", agent.name, "--project");
  assert.equal(await isGuarded(agent, world, { env }), true);
  await succeed(world, "uninstall", "--agent", agent.name, "--project");
  assert.equal(await isGuarded(agent, world, { env }), false);
});
