// Drivers for the real clients other than Claude Code. Each says how to start its client against a scripted model,
// which `files` keep it from calling anything else, and how it spells the steps of a script.
import { DEADLINE_MILLISECONDS } from "../client.ts";
import { succeed } from "../installed.ts";
import { serveScript } from "../model.ts";
import { spawn, World } from "../world.ts";
import { codex } from "./codex.ts";
import { copilot, copilotWithPatches } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { opencode, opencodeWithPatches } from "./opencode.ts";

export { create, edit, read, run } from "./steps.ts";
export { codex, copilot, copilotWithPatches, gemini, opencode, opencodeWithPatches };

export const AGENTS = [copilot, codex, gemini, opencode];
/** The clients that have both edit tools and a patch tool, set up to offer the latter. */
export const WITH_PATCHES = [copilotWithPatches, opencodeWithPatches];

/** The clients take over a gigabyte, so their tests are visibly skipped unless HOOKCTL_TEST_AGENTS=1. */
export function testUnder(agents, name, fn) {
  const ignore = Deno.env.get("HOOKCTL_TEST_AGENTS") !== "1";
  for (const agent of agents) Deno.test({ name: `${agent.title}: ${name}`, ignore, fn: (test) => fn(agent, test) });
}

/** A world whose user has this client. */
export function worldWith(agent, options) {
  const world = new World(options);
  world.write(agent.files);
  return world;
}

/** The same, with hookctl installed for that client. */
export async function wiredWorld(agent, options) {
  const world = worldWith(agent, options);
  await succeed(world, "install", "--agent", agent.name);
  return world;
}

/**
 * Runs a client unattended in a world from `worldWith`. A step of the script is one from `steps.ts`, or one as
 * `serveScript` takes them. With the driver's `flags`, only a hook stops a call.
 *
 * It returns `results` (the text of each call's result, as the model got it), `requests` (the body of each request to
 * the model), `stdout` and `stderr`. It throws if the client asked for anything else. With `resumes`, it goes on with
 * the world's last session.
 */
export async function runAgent(agent, world, script, options = {}) {
  const { prompt = "go", resumes = false, flags = agent.flags, env, cwd = world.project } = options;
  const program = await agent.program();
  const spelled = (step) =>
    typeof step === "function" ? () => spelled(step()) : step.action ? agent.tools[step.action](step, world) : step;
  await using model = serveScript(agent.api, script.map(spelled));
  const start = agent.start(model.url);
  const { code, stdout, stderr } = await spawn(program, [
    ...start.args,
    ...flags,
    ...resumes ? agent.resume : [],
    ...agent.prompt(prompt),
  ], {
    cwd,
    signal: AbortSignal.timeout(DEADLINE_MILLISECONDS),
    env: { ...environmentOf(world, model.url), ...start.env, ...env },
  });
  if (code !== 0) throw new Error(`${agent.title} ended with code ${code}: ${stderr}${stdout.slice(-2000)}`);
  const { requests, strays } = model;
  if (strays.length > 0) throw new Error(`${agent.title} asked for more than the model: ${strays}`);
  return { results: model.results().map(({ text }) => text), requests, stdout, stderr };
}

/** The model is also the proxy, so that a request for another host ends there. */
function environmentOf(world, url) {
  const { CLAUDE_PROJECT_DIR: _, ...env } = world.env;
  const TMPDIR = `${world.root}/tmp`;
  Deno.mkdirSync(TMPDIR, { recursive: true });
  return { ...env, TMPDIR, HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" };
}
