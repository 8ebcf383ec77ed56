import { type Host, shortPath } from "../../lexer/mod.ts";

/** What would be destroyed, in words for the reason; `false` for nothing; `undefined` without an answer. */
export type Loss = string | false | undefined;

/** The first of several losses. With none, a missing answer counts. */
export function lossAmong(losses: Loss[]): Loss {
  return losses.find((loss) => loss) ?? (losses.includes(undefined) ? undefined : false);
}

/** A reason names this many things, and the search stops soon after. */
const MOST_NAMED = 5;

/** Collects the things that would be lost. */
export class Losses {
  readonly #names = new Set<string>();
  #isUnsure = false;
  #spared = 0;

  constructor(readonly host: Host) {}

  /**
   * A file counts as the user's until the journal has been asked, and the search then starts over. So it goes on for as
   * long again as it has met the session's own files, which keeps those rounds few.
   */
  get isFull(): boolean {
    return this.#names.size > MOST_NAMED + this.#spared;
  }

  /** Adds a file, unless only the session's own calls have written it. */
  addUnlessOwn(path: string, what: string): void {
    if (this.host.journal.authorshipOf(path).isOwn) this.#spared++;
    else this.add(path, what);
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
    return [...this.#names].slice(0, MOST_NAMED).join(", ") + (this.#names.size > MOST_NAMED ? " and more" : "");
  }
}
