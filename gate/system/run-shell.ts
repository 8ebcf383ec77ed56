import { absolutePath, DEFAULT_PATH, type Environment, HIDDEN, SHELL_NAME } from "./environment.ts";
import { command, LOADER_VARIABLE } from "./spawn.ts";

/** Of each stream, only this much of the start and of the end is kept. */
const KEPT_CHARACTERS = 128 << 10;
/** A child left in the background may hold the pipes open for ever. */
const DRAIN_MILLISECONDS = 100;

/**
 * Waits for a line. If its input ends first, because time is up or hookctl was killed, it ends process $1 with its
 * group, its descendants and, on Linux, whatever has left both but still has the mark $2 in its environment.
 */
const WATCHDOG = `read -r _ && exit
tree=$(ps -A -o pid= -o ppid= | awk -v root="$1" '{ parent[$1] = $2 }
END { for (pid in parent) for (up = pid; up > 1 && hops[pid]++ < 999; up = parent[up]) if (up == root) print pid }')
kill -s KILL -- "-$1"
kill -s KILL "$1" $tree $(grep -lsF "HOOKCTL_RUN=$2" /proc/[0-9]*/environ | cut -d/ -f3)`;

export interface ShellOptions {
  /** `$1`, `$2`… */
  args?: string[];
  cwd: string;
  /** The whole environment. */
  env: Environment;
  stdin?: string;
  seconds: number;
}

export interface ShellResult {
  code: number;
  stdout: string;
  stderr: string;
  timedOut: boolean;
}

/** Runs a script with `sh`. When time is up, it is ended with all that it started. Throws if it cannot start. */
export async function runShell(
  script: string,
  { args = [], cwd, env, stdin, seconds }: ShellOptions,
): Promise<ShellResult> {
  const mark = crypto.randomUUID();
  // Deno starts nothing while the loader's variables are set, so they travel hidden and the shell sets them again.
  const loader = Object.keys(env).filter((name) => LOADER_VARIABLE.test(name) && SHELL_NAME.test(name));
  const hidden = Object.fromEntries(loader.map((name) => [HIDDEN + name, env[name]]));
  const restore = loader.map((name) => `export ${name}="$${HIDDEN}${name}"; unset ${HIDDEN}${name}; `).join("");
  const child = command("sh", { ...env, ...hidden, HOOKCTL_RUN: mark }, {
    args: ["-c", restore + script, "sh", ...args],
    cwd,
    detached: true,
    stdin: stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const watchdog = command("sh", { PATH: `${absolutePath(env)}:${DEFAULT_PATH}` }, {
    args: ["-c", WATCHDOG, "sh", String(child.pid), mark],
    detached: true,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();
  // Deno does not wait for a detached child unless told to.
  child.ref();
  watchdog.ref();

  if (stdin !== undefined) void feed(child, stdin);
  const streams = [endsOf(child.stdout), endsOf(child.stderr)];
  const timedOut = !await isDoneWithin(child.status, seconds * 1000);
  await feed(watchdog, timedOut ? "" : "\n");
  await watchdog.status;
  const { code } = await child.status;
  await isDoneWithin(Promise.all(streams.map(({ ended }) => ended)), DRAIN_MILLISECONDS);
  const [stdout, stderr] = await Promise.all(streams.map(({ take }) => take()));
  return { code, stdout, stderr, timedOut };
}

/** A process need not read its input. */
function feed({ stdin }: Deno.ChildProcess, text: string): Promise<void> {
  return new Blob([text]).stream().pipeTo(stdin).catch(() => {});
}

async function isDoneWithin(work: Promise<unknown>, milliseconds: number): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => timer = setTimeout(() => resolve(false), milliseconds));
  return await Promise.race([work.then(() => true), late]).finally(() => clearTimeout(timer));
}

function endsOf(stream: ReadableStream<Uint8Array>): { ended: Promise<void>; take(): Promise<string> } {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  let text = "";
  const read = async (): Promise<void> => {
    for (let chunk; !(chunk = await reader.read()).done;) {
      text += decoder.decode(chunk.value, { stream: true });
      if (text.length > 4 * KEPT_CHARACTERS) {
        text = `${text.slice(0, KEPT_CHARACTERS)}\n…\n${text.slice(-KEPT_CHARACTERS)}`;
      }
    }
  };
  return { ended: read().catch(() => {}), take: () => reader.cancel().then(() => text, () => text) };
}
