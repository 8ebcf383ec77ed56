import { assert } from "./assert.ts";
import { spawn, World } from "./world.ts";

export const USER_SETTINGS = "~/.claude/settings.json";
export const INSTALLED = "~/.claude/hookctl/bin/hookctl";

/** Runs a verb that must succeed, and returns what it printed. */
export async function succeed(world, ...args) {
  const { code, stdout, stderr } = await world.hookctl(args);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

/** The entries of the log, as `hookctl log` reads them. */
export async function loggedIn(world) {
  return (await succeed(world, "log", "--json")).trim().split("\n").map((line) => JSON.parse(line));
}

/** A world in which hookctl is installed for the user. */
export async function installedWorld(options) {
  const world = new World(options);
  await succeed(world, "install");
  return world;
}

export function settingsOf(world, file = USER_SETTINGS) {
  return JSON.parse(world.read(file).replace(/^\uFEFF/, ""));
}

export function changeSettings(world, change, file = USER_SETTINGS) {
  const settings = settingsOf(world, file);
  change(settings);
  world.write({ [file]: settings });
}

/** Runs an event's command from a settings file as the client would, on a Bash call. */
export function runWired(world, command, { file = USER_SETTINGS, event = "PreToolUse", env = {} } = {}) {
  const handler = settingsOf(world, file).hooks[event].at(-1).hooks.at(-1);
  return spawn("/bin/sh", ["-c", handler.command], {
    stdin: JSON.stringify(world.payload(command, event)),
    cwd: world.project,
    env: { ...world.env, ...env },
  });
}

/** The wired gate denies a force push with its own answer, and has no objection to `ls`. */
export async function assertGuarded(world, options) {
  const denied = await runWired(world, "git push --force", options);
  assert.equal(denied.code, 2, denied.stderr);
  assert.match(denied.stdout, /"permissionDecision":"deny"/, denied.stderr);
  assert.doesNotMatch(denied.stdout, /hookctl failed/);
  assert.deepEqual(await runWired(world, "ls", options), { code: 0, stdout: "", stderr: "" });
}

/** What it takes for file modes to count: root ignores them unless it gives up that right. */
export const WITHOUT_ROOT = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : ["env"];
