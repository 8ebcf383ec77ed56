import { dirname, folderAround, isInside, remembered } from "../../lexer/mod.ts";
import { stateOf } from "./objects.ts";
import type { CallRecord, Entry, FileState, Snapshot } from "./records.ts";

/** The file system's clock lags the system's by up to a tick. */
const LAG_MILLISECONDS = 20;

/** Tells which call made a change, from the times at which the calls ran and the file changed. */
export class Attribution {
  readonly #naming = new Map<string, CallRecord[]>();
  /** The calls that may have changed any file. */
  readonly #opaque: CallRecord[];

  /**
   * `last` is the previous snapshot, and `wasListed` says whether it would have shown an unsaved file at a path.
   * `ending` is a call that has only just ended.
   */
  constructor(
    readonly calls: CallRecord[],
    readonly last: Pick<Snapshot, "time" | "listed">,
    readonly wasListed: (path: string) => boolean,
    readonly ending?: string,
  ) {
    this.#opaque = calls.filter(({ exact }) => !exact);
    for (const call of calls) {
      for (const path in call.exact) remembered(this.#naming, path, () => []).push(call);
    }
  }

  get namedPaths(): Iterable<string> {
    return this.#naming.keys();
  }

  callsNaming(path: string): CallRecord[] {
    return this.#naming.get(path) ?? [];
  }

  /** The call that changed what git holds for a path or a repository. Such a change carries no time. */
  callOfState(path: string): CallRecord | undefined {
    return likeliest(this.#opaque, path, undefined);
  }

  callOfChange(path: string, entry: Entry | undefined, file: FileState | null): CallRecord | undefined {
    if (!entry && !this.wasListed(path)) return undefined;
    const time = file && this.#timeOf(path, file, entry);
    const candidates = this.#opaque.filter(({ id, start, end = Infinity }) =>
      time === null
        // The saved files are looked at when a call ends, so one that goes later was not removed by it.
        ? !entry || end === Infinity || id === this.ending
        : start - LAG_MILLISECONDS <= time && time <= end
    );
    return likeliest(candidates, path, entry?.owner);
  }

  /** The call's session, if nobody else can have written the file: not the user at a prompt, nor another session. */
  certainSession({ session, began }: CallRecord, file: FileState | null): string | undefined {
    if (began === undefined) return undefined;
    if (!file) return session;
    const overlaps = ({ session: other, start, end = Infinity }: CallRecord): boolean =>
      other !== session && start <= file.time && file.time <= end;
    return file.time >= began - LAG_MILLISECONDS && !this.#opaque.some(overlaps) ? session : undefined;
  }

  /** A file that is new to the snapshot, and yet older than it, has come with a folder that was moved. */
  #timeOf(path: string, { time }: FileState, entry: Entry | undefined): number {
    if (entry || time >= this.last.time) return time;
    const top = folderAround(path, Object.keys(this.last.listed)) ?? "/";
    for (let folder = dirname(path); time < this.last.time && folder.length > top.length; folder = dirname(folder)) {
      time = Math.max(time, stateOf(folder)?.time ?? 0);
    }
    return time;
  }
}

/** Of calls that overlap: one of the session that owns the file, else one that ran there, else the latest. */
function likeliest(calls: CallRecord[], path: string, owner: string | undefined): CallRecord | undefined {
  return calls.findLast(({ session }) => owner !== undefined && session === owner) ??
    calls.findLast(({ root, end }) => isInside(path, root) && end !== undefined) ??
    calls.findLast(({ root }) => isInside(path, root)) ?? calls.at(-1);
}
