import { writeAll } from "../../gate/mod.ts";

const WIDTH = 30;
const REDRAW_MILLISECONDS = 100;

/** A bar on standard error, if that is a terminal. */
export class Progress {
  readonly #isShown = Deno.stderr.isTerminal();
  #drawn = 0;

  constructor(readonly total: number) {}

  show(done: number, note: () => string): void {
    if (!this.#isShown || Date.now() - this.#drawn < REDRAW_MILLISECONDS) return;
    this.#drawn = Date.now();
    const share = Math.min(1, done / (this.total || 1));
    writeAll(
      Deno.stderr,
      `\r[${"#".repeat(Math.round(share * WIDTH)).padEnd(WIDTH)}] ${Math.floor(share * 100)}% ${note()}\x1b[K`,
    );
  }

  clear(): void {
    if (this.#drawn) writeAll(Deno.stderr, "\r\x1b[K");
  }
}
