import { type Authorship, folderAround } from "../../lexer/mod.ts";
import type { HookEvent, SnapshotSettings } from "../../rules/mod.ts";
import type { Workspace } from "../host/workspace.ts";
import { damageOf } from "./damage.ts";
import type { Footprint } from "./footprint.ts";
import { Journal, type UpdateOptions } from "./journal.ts";
import { isFolder, isUntouched, stateOf } from "./objects.ts";
import { callIdOf, type CallRecord, type FileState, type Snapshot, veiled } from "./records.ts";
import { stampsOf } from "./repositories.ts";

/** Before a call, the client waits 10 seconds for the whole gate. */
const SNAPSHOT_MILLISECONDS = 3000;
const AFTER_CALL_MILLISECONDS = 10_000;
/** From a call's end to the start of its hook. */
const HOOK_START_MILLISECONDS = 1000;
const LONGEST_SUBJECT = 4000;

/** Keeps the journal for one event of an agent's session. */
export class Recorder {
  readonly #journal: Journal;
  readonly #now: number;
  #deadline?: number;
  #snapshot?: Promise<Snapshot | undefined>;
  readonly #files = new Map<string, FileState | null>();

  /** `now` is when the event was received. */
  constructor(workspace: Workspace, settings: SnapshotSettings | undefined, readonly event: HookEvent, now: number) {
    this.#journal = new Journal(workspace, settings);
    this.#now = now;
  }

  async authorshipOf(paths: string[]): Promise<Authorship[]> {
    const { entries, creators } = await this.#takeSnapshot(paths) ?? {};
    const { session = "" } = this.event;
    return paths.map((path) => ({ isOwn: entries?.[path]?.owner === session, isNew: creators?.[path] === session }));
  }

  /** Saves a file, and says whether there is now a copy of it. */
  async save(path: string): Promise<boolean> {
    if (!this.#files.has(path)) this.#files.set(path, await this.#journal.store.saved(path, stateOf(path)));
    const file = this.#files.get(path);
    return !file || isFolder(file) || file.hash !== undefined;
  }

  /** Saves what a call could destroy, and opens its record. */
  async before(
    { touched, isExact, moves, isBackground, isEdit }: Footprint,
    cwd: string,
    wasAsked: boolean,
  ): Promise<void> {
    const { records, store, roots } = this.#journal;
    const { session, tool = "", call, input } = this.event;
    let exact: CallRecord["exact"];
    if (isExact) {
      for (const path of touched) await this.save(path);
      exact = Object.fromEntries(touched.map((path) => [path, { before: this.#files.get(path)! }]));
    } else await this.#takeSnapshot(touched, cwd);
    const text = call?.kind === "shell" ? call.command : call?.kind === "files" ? touched[0] : JSON.stringify(input);
    records.save("open", {
      id: callIdOf(this.event),
      session,
      tool,
      subject: veiled(text.slice(0, LONGEST_SUBJECT)),
      isShell: call?.kind === "shell",
      root: folderAround(cwd, roots) ?? roots[0],
      start: Date.now(),
      exact,
      moves,
      isBackground,
      isEdit,
      wasAsked,
      files: [],
      refs: [],
      commits: {},
    });
    store.flush();
  }

  /** Ends a call's record. It returns that record if the call may have destroyed something, and has been looked into. */
  async after(): Promise<CallRecord | undefined> {
    const journal = this.#journal;
    const { records, store } = journal;
    const id = callIdOf(this.event);
    if (!records.call("open", id)) return undefined;
    const deadline = Date.now() + AFTER_CALL_MILLISECONDS;
    return await records.locked(deadline, async () => {
      const call = records.call("open", id);
      if (!call) return undefined;
      // The user may have taken minutes to approve it, and have edited files meanwhile.
      const { milliseconds = Infinity } = this.event;
      if (!call.isBackground) {
        Object.assign(call, {
          end: this.#now,
          began: Math.max(call.start, this.#now - milliseconds - HOOK_START_MILLISECONDS),
        });
      }
      for (const [path, seen] of Object.entries(call.exact ?? {})) {
        if (!call.isBackground) seen.after = await store.saved(path, stateOf(path));
      }
      records.save("open", call);
      store.flush();
      if (!await this.#mayHaveDestroyed(call)) return undefined;
      await journal.update({ deadline, cwd: call.root, turn: this.event.turn, ending: id });
      return records.call("closed", id) ?? records.call("open", id);
    });
  }

  /** Closes the session's calls as its turn ends, before the user goes back to work on the same files. */
  async endTurn(): Promise<void> {
    const journal = this.#journal;
    const { records } = journal;
    const isMine = ({ session }: CallRecord): boolean => session === this.event.session;
    if (!records.calls("open").some(isMine)) return;
    const deadline = Date.now() + SNAPSHOT_MILLISECONDS;
    await records.locked(deadline, async () => {
      // These were refused, interrupted or left running. Their changes can be undone, but are not surely theirs.
      const unended = records.calls("open").filter((call) => isMine(call) && call.end === undefined);
      await journal.update({ deadline });
      for (const { id } of unended) {
        const call = records.call("open", id);
        if (call && call.files.length + call.refs.length > 0) records.save("closed", { ...call, exact: undefined });
        records.remove("open", id);
      }
    });
  }

  prune(): Promise<void> {
    return this.#journal.store.prune();
  }

  #takeSnapshot(touched: string[], cwd = this.event.cwd): Promise<Snapshot | undefined> {
    const deadline = this.#deadline ??= Date.now() + SNAPSHOT_MILLISECONDS;
    const options: UpdateOptions = { deadline, touched, cwd, turn: this.event.turn };
    return this.#snapshot ??= this.#journal.records.locked(deadline, () => this.#journal.update(options)).catch(() =>
      undefined
    );
  }

  /** A quick look, without git: whether a saved file is gone or replaced, or git's refs or index have changed. */
  async #mayHaveDestroyed({ exact, session }: CallRecord): Promise<boolean> {
    const { records, store, roots } = this.#journal;
    const isLoss = async (before: FileState, after: FileState | null): Promise<boolean> =>
      /removed|replaced/.test(await damageOf(before, after, store) ?? "");
    if (exact) {
      for (const { before, after } of Object.values(exact)) {
        if (before && after !== undefined && await isLoss(before, after)) return true;
      }
      return false;
    }
    const { entries, repositories } = records.snapshot();
    for (const [top, { refs, indexStamp }] of Object.entries(repositories)) {
      const stamps = folderAround(top, roots) && stampsOf(top);
      if (stamps && (stamps.refs !== refs.stamp || stamps.index !== indexStamp)) return true;
    }
    for (const [path, { file, owner }] of Object.entries(entries)) {
      if (!file || !folderAround(path, roots)) continue;
      const now = stateOf(path);
      if (!now) return true;
      if (owner !== session && !isUntouched(file, now) && await isLoss(file, await store.saved(path, now))) return true;
    }
    return false;
  }
}
