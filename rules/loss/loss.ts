import { type Host, shortPath } from "../../lexer/mod.ts";

/** What would be destroyed, in words for the reason; `false` for nothing; `undefined` without an answer. */
export type Loss = string | false | undefined;

/** A reason names this many things, and the search stops soon after. */
const MOST_NAMED = 5;

/** Collects the things that would be lost. */
export class Losses {
  readonly #names = new Set<string>();
  #isUnsure = false;

  constructor(readonly host: Host) {}

  get isFull(): boolean {
    return this.#names.size > MOST_NAMED;
  }

  add(path: string, what: string): void {
    this.#isUnsure ||= what === "unverified";
    if (this.isFull || what === "unverified") return;
    const { host } = this;
    const project = host.realPath(host.project);
    this.#names.add(`${shortPath(path, { project, home: host.home })} (${what})`);
  }

  get loss(): Loss {
    if (this.#names.size === 0) return this.#isUnsure ? undefined : false;
    return [...this.#names].slice(0, MOST_NAMED).join(", ") + (this.isFull ? " and more" : "");
  }
}
