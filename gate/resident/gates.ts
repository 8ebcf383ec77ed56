import type { Reply } from "../agents/agent.ts";
import { type Environment, HIDDEN } from "../system/environment.ts";
import { attempt } from "../system/files.ts";
import { command, LOADER_VARIABLE, within } from "../system/spawn.ts";
import { Lines } from "../system/lines.ts";

/** A call waits for a busy gate about as long as it takes to start another. */
const PATIENCE_MILLISECONDS = 50;
/** No deadline in the gate is shorter. Work that missed one may still hold a lock, until its process ends. */
const SLOW_MILLISECONDS = 1000;
/** V8 lets garbage pile up for tens of thousands of calls. A new gate costs one start. */
const MOST_CALLS = 2000;

/** The client's wait for an answer. An `AbortSignal` would take a tenth of a call's time. */
export interface Wait {
  isOver?: boolean;
  /** Set while a gate is at work on the answer. It ends that gate. */
  stop?(): void;
}

/** The gates for one kind of event. One stays warm, and others are started while that one is busy. */
export class Gates {
  #idle?: WarmGate;
  #latest?: Promise<unknown>;

  /** `words` are the command that starts a gate. */
  constructor(readonly words: string[], readonly env: Environment) {}

  /**
   * Throws if the gate does not answer. `outlook` is all that a gate settles once, as it starts: its folders and its
   * program. When that has changed, a new gate takes over.
   */
  ask(payload: string, outlook: string, wait: Wait): Promise<Reply> {
    const askNow = (): Promise<Reply> => this.#askNow(payload, outlook, wait);
    const reply = this.#latest ? within(this.#latest, PATIENCE_MILLISECONDS).then(askNow) : askNow();
    const forget = (): void => void (this.#latest === ended && (this.#latest = undefined));
    const ended = this.#latest = reply.then(forget, forget);
    return reply;
  }

  async #askNow(payload: string, outlook: string, wait: Wait): Promise<Reply> {
    if (wait.isOver) throw new Error("the call was cancelled");
    const idle = this.#idle;
    this.#idle = undefined;
    const isFit = idle?.isAlive && idle.outlook === outlook;
    if (!isFit) idle?.end();
    const gate = isFit ? idle : new WarmGate(this.words, this.env, outlook);
    wait.stop = () => gate.end();
    const started = performance.now();
    try {
      const reply = await gate.ask(payload);
      if (performance.now() - started < SLOW_MILLISECONDS && ++gate.calls < MOST_CALLS) this.#idle ??= gate;
      return reply;
    } finally {
      wait.stop = undefined;
      if (this.#idle !== gate) gate.end();
    }
  }
}

/** One process of `hookctl gate --warm`. It also ends by itself once the server is gone. */
class WarmGate {
  isAlive = true;
  calls = 0;
  readonly #child: Deno.ChildProcess;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #output: ReadableStreamBYOBReader;
  readonly #lines = new Lines();
  /** Without a buffer of its own, each read would set up a new one. */
  #buffer = new ArrayBuffer(64 << 10);

  constructor(words: string[], env: Environment, readonly outlook: string) {
    // The launcher passes on a hidden variable, whereas Deno starts nothing while one of the loader's is set.
    const given = Object.entries(env).map(([name, text]) => [LOADER_VARIABLE.test(name) ? HIDDEN + name : name, text]);
    this.#child = command("sh", Object.fromEntries(given), {
      args: ["-c", 'exec "$@"', "sh", ...words],
      cwd: "/",
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    this.#input = this.#child.stdin.getWriter();
    this.#output = this.#child.stdout.getReader({ mode: "byob" });
    this.#child.status.then(() => this.isAlive = false);
  }

  async ask(payload: string): Promise<Reply> {
    // If the gate is gone, reading says so.
    this.#input.write(new TextEncoder().encode(`${payload}\n`)).catch(() => {});
    for (let chunk; !(chunk = await this.#output.read(new Uint8Array(this.#buffer))).done;) {
      this.#buffer = chunk.value.buffer;
      const [line] = this.#lines.of(chunk.value);
      if (line === undefined) continue;
      const reply = attempt(() => JSON.parse(line));
      if (typeof reply?.stdout === "string") return reply;
      break;
    }
    throw new Error("the gate ended without an answer");
  }

  end(): void {
    attempt(() => this.#child.kill("SIGKILL"));
    this.#input.abort().catch(() => {});
    this.#output.cancel().catch(() => {});
  }
}
