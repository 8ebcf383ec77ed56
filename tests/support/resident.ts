import { RESIDENT_INPUT } from "../../gate/agents/claude/resident.ts";
import { Lines } from "../../gate/system/lines.ts";
import { INSTALLED, settingsOf, succeed } from "./installed.ts";
import { World } from "./world.ts";

/** A world with the resident gate. `folders` are variables that name a folder below home. */
export async function residentWorld(options, folders = {}) {
  const world = new World(options);
  for (const [name, folder] of Object.entries(folders)) world.env[name] = world.path(`~/${folder}`);
  await succeed(world, "install", "--resident");
  return world;
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function serverOf(world) {
  return settingsOf(world).hooks.PreToolUse[0].hooks[0].server;
}

/** The ids of the processes that run this world's installed program with a word among their arguments. */
export function processesIn(world, word) {
  const { stdout } = new Deno.Command("ps", { args: ["-A", "-ww", "-o", "pid=", "-o", "args="] }).outputSync();
  return new TextDecoder().decode(stdout).split("\n")
    .filter((line) => line.includes(`${world.config}/hookctl/bin/`) && line.split(" ").includes(word))
    .map((line) => parseInt(line));
}

/** Starts the installed server, and talks to it as the client does. Declare it with `await using`, after the world. */
export function startServer(world, env = {}) {
  const program = world.path(INSTALLED);
  const child = new Deno.Command(program, {
    args: ["gate", "--resident", program],
    cwd: world.project,
    env: { ...world.env, ...env },
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const input = child.stdin.getWriter();
  const waiting = new Map();
  const reading = (async () => {
    const lines = new Lines();
    for await (const bytes of child.stdout) {
      for (const response of lines.of(bytes).map((line) => JSON.parse(line))) {
        waiting.get(response.id)(response);
        waiting.delete(response.id);
      }
    }
  })();
  let count = 0;
  const write = (text) => input.write(new TextEncoder().encode(text));
  const request = (method, params) =>
    new Promise((resolve) => {
      waiting.set(++count, resolve);
      write(`${JSON.stringify({ jsonrpc: "2.0", id: count, method, params })}\n`);
    });
  /** The hook's output for a payload. */
  const send = async (payload) => {
    const textOf = (value = "") => typeof value === "string" ? value : JSON.stringify(value);
    const filled = Object.fromEntries(Object.keys(RESIDENT_INPUT).map((field) => [field, textOf(payload[field])]));
    return JSON.parse((await request("tools/call", { name: "gate", arguments: filled })).result.content[0].text);
  };
  return {
    write,
    request,
    send,
    gate: (example, event) => send(world.payload(example, event)),
    async [Symbol.asyncDispose]() {
      await input.close();
      await Promise.all([reading, child.status]);
    },
  };
}
