import { dirname, folderAround, isInside, remembered } from "../../lexer/mod.ts";
import { type FileState, latestOf, stateOf, TICK_MILLISECONDS } from "./file-state.ts";
import type { CallRecord, Entry, Snapshot } from "./records.ts";

/** While a longer call runs, the user may well save a file in their editor. */
const UNATTENDED_MILLISECONDS = 10_000;
/** A call whose end has not been reported by then is taken to be over. Its session may have been killed. */
const ABANDONED_MILLISECONDS = 15 * 60_000;

/** Of the calls whose end has not been reported, only the latest may still be running. */
const MOST_RUNNING = 16;

/** Those of the open calls that may not be over. An undo holds the lock while it runs, so a snapshot meets none. */
export function stillRunning(calls: CallRecord[]): CallRecord[] {
  const now = Date.now();
  return calls.filter((call) => call.end === undefined && call.tool !== "undo" && now < endOf(call)).slice(
    -MOST_RUNNING,
  );
}

/** A state that a path was seen in, and the call that is known to have left it so. */
export interface Step {
  file: FileState | null;
  call?: CallRecord;
}

/**
 * Tells which call made a change. The saved files are looked at as each call ends, so no loss depends on a clock. Only
 * for a file that was new, or as git has it, do the times of the call and of the file decide.
 */
export class Attribution {
  readonly #sightings = new Map<string, (Step & { time: number })[]>();
  /** The calls that may have changed any file. */
  readonly #opaque: CallRecord[];

  /** `last` is the previous snapshot, and `wasListed` says whether it would have shown an unsaved file at a path. */
  constructor(
    readonly calls: CallRecord[],
    readonly last: Pick<Snapshot, "time" | "listed">,
    readonly wasListed: (path: string) => boolean,
  ) {
    this.#opaque = calls.filter(({ isExact }) => !isExact);
    for (const call of calls) {
      for (const [path, { before, after }] of Object.entries(call.seen ?? {})) {
        const sightings = remembered(this.#sightings, path, () => []);
        if (before !== undefined) sightings.push({ file: before, time: call.start });
        if (after !== undefined) sightings.push({ file: after, call, time: call.end! });
      }
    }
  }

  get seenPaths(): Iterable<string> {
    return this.#sightings.keys();
  }

  hasSeen(path: string): boolean {
    return this.#sightings.has(path);
  }

  /** What the calls have seen of a path, and then its present state. */
  stepsOf(path: string, now: FileState | null): Step[] {
    const sightings = this.#sightings.get(path);
    if (!sightings) return [{ file: now }];
    const running = this.calls.findLast(({ seen, end }) => end === undefined && seen?.[path]);
    // A call that stays open goes on from here at the next snapshot.
    if (running) running.seen![path].before = now;
    return [...sightings.sort((a, b) => a.time - b.time), { file: now, call: running }];
  }

  /** The call that changed a repository's refs, or what its index holds for a path. */
  callOfState(path: string): CallRecord | undefined {
    const calls = this.#opaque.filter(({ changedRepositories }) =>
      !changedRepositories || folderAround(path, changedRepositories)
    );
    return likeliest(calls, path, undefined);
  }

  /** The call behind a change that none has seen. */
  callOfChange(path: string, entry: Entry | undefined, file: FileState | null): CallRecord | undefined {
    if (entry) {
      const unended = this.#opaque.filter((call) => call.end === undefined && (file?.time ?? 0) <= endOf(call));
      return likeliest(unended, path, entry.owner);
    }
    if (!this.wasListed(path)) return undefined;
    const time = file && this.#timeOf(path, file);
    return likeliest(
      this.#opaque.filter((call) => time === null || ranAt(time, call.start, endOf(call))),
      path,
      undefined,
    );
  }

  /** The call's session, if nobody else is likely to have made the change: not the user, nor another session. */
  certainSession(call: CallRecord, path: string, file: FileState | null): string | undefined {
    const { session, began, end, isExact, touched = [] } = call;
    if (began === undefined) return undefined;
    if (isExact) return session;
    if (end! - began > UNATTENDED_MILLISECONDS && !folderAround(path, touched)) return undefined;
    if (!file) return session;
    const time = this.#timeOf(path, file);
    const isShared = this.#opaque.some((other) => other.session !== session && ranAt(time, other.start, endOf(other)));
    return ranAt(time, began, end) && !isShared ? session : undefined;
  }

  /** A changed file that is older than the last snapshot has been moved there, alone or with a folder. */
  #timeOf(path: string, { time }: FileState): number {
    const top = folderAround(path, Object.keys(this.last.listed)) ?? "/";
    let folder = path;
    while (!ranAt(time, this.last.time) && folder.length > top.length) {
      folder = dirname(folder);
      time = Math.max(time, stateOf(folder)?.time ?? 0);
    }
    return time;
  }
}

function endOf({ start, end = start + ABANDONED_MILLISECONDS }: CallRecord): number {
  return end;
}

function ranAt(time: number, start: number, end = Infinity): boolean {
  return start - TICK_MILLISECONDS <= latestOf(time) && time <= end;
}

/** Of calls that overlap: one of the session that owns the file, else one that ran there, else the latest. */
function likeliest(calls: CallRecord[], path: string, owner: string | undefined): CallRecord | undefined {
  return calls.findLast(({ session }) => owner !== undefined && session === owner) ??
    calls.findLast(({ root, end }) => isInside(path, root) && end !== undefined) ??
    calls.findLast(({ root }) => isInside(path, root)) ?? calls.at(-1);
}
