import { type Authorship, dirname, folderAround } from "../../lexer/mod.ts";
import type { HookEvent, SnapshotSettings } from "../../rules/mod.ts";
import type { Workspace } from "../host/workspace.ts";
import { endCall } from "./ending.ts";
import { type FileState, isFolder, stateOf } from "./file-state.ts";
import type { Footprint } from "./footprint.ts";
import { Journal, SNAPSHOT_MILLISECONDS, type UpdateOptions } from "./journal.ts";
import { callIdOf, type CallRecord, contentKeyOf, emptySnapshot, newId, type Snapshot, veiled } from "./records.ts";

const AFTER_CALL_MILLISECONDS = 10_000;
/** From a call's end to the start of its hook. */
const HOOK_START_MILLISECONDS = 1000;
const LONGEST_SUBJECT = 4000;

/** Keeps the journal for one event of an agent's session. */
export class Recorder {
  readonly #journal: Journal;
  readonly #now: number;
  #snapshot?: Promise<Snapshot>;
  readonly #files = new Map<string, FileState | null>();

  /** `now` is when the event was received. */
  constructor(workspace: Workspace, settings: SnapshotSettings | undefined, readonly event: HookEvent, now: number) {
    this.#journal = new Journal(workspace, settings);
    this.#now = now;
  }

  async authorshipOf(paths: string[]): Promise<Authorship[]> {
    const { entries, creators, repositories } = await this.#takeSnapshot(paths).catch(() => emptySnapshot());
    const { session = "" } = this.event;
    return paths.map((path) => ({
      isOwn: entries[path]?.owner === session,
      isNew: creators[path] === session,
      hasCopy: path.endsWith("/.git") ? dirname(path) in repositories : entries[path]?.file?.hash !== undefined,
      ownStashes: path.endsWith("/.git")
        ? Object.keys(repositories[dirname(path)]?.refs.targets ?? {}).filter((name) => name.startsWith("stash:"))
          .map((stash) => creators[contentKeyOf(stash)] === session)
        : undefined,
    }));
  }

  /** Saves a file, and says whether there is now a copy of it. */
  async save(path: string): Promise<boolean> {
    if (!this.#files.has(path)) this.#files.set(path, await this.#journal.store.saved(path, stateOf(path)));
    const file = this.#files.get(path);
    return !file || isFolder(file) || file.hash !== undefined;
  }

  /** Saves what a call could destroy, and opens its record. A rewritten call comes back with its new input. */
  async before(footprint: Footprint, cwd: string, wasAsked: boolean, newInput?: HookEvent["input"]): Promise<void> {
    const { records, store, roots } = this.#journal;
    const { session, turn, subagent, tool = "", call, input } = this.event;
    const { touched, isExact } = footprint;
    const seen: CallRecord["seen"] = {};
    if (!isExact) await this.#takeSnapshot(touched, cwd);
    for (const path of isExact ? touched : []) {
      await this.save(path);
      seen[path] = { before: this.#files.get(path) };
    }
    const id = callIdOf(this.event, newInput);
    // A client that gives its calls no ids may repeat one whose end it never reported.
    const earlier = this.event.callId ? undefined : records.call("open", id);
    if (earlier) records.save("open", { ...earlier, id: newId() });
    const text = call?.kind === "shell" ? call.command : call?.kind === "files" ? touched[0] : JSON.stringify(input);
    records.save("open", {
      id,
      session,
      turn,
      subagent,
      tool,
      subject: store.settings.enabled ? veiled(text.slice(0, LONGEST_SUBJECT)) : undefined,
      isShell: call?.kind === "shell",
      root: folderAround(cwd, roots) ?? roots[0],
      start: Date.now(),
      ...footprint,
      seen,
      wasAsked,
      files: [],
      refs: [],
      commits: {},
    });
    store.flush();
  }

  /**
   * Ends a call's record. It returns that record if the call may have destroyed something, and has been looked into.
   */
  after(): Promise<CallRecord | undefined> {
    const journal = this.#journal;
    const { records } = journal;
    const { milliseconds = Infinity, turn } = this.event;
    const id = callIdOf(this.event);
    const deadline = Date.now() + AFTER_CALL_MILLISECONDS;
    return records.locked(deadline, async () => {
      const call = records.call("open", id);
      if (!call) return undefined;
      // The user may have taken minutes to approve it, and have edited files meanwhile.
      const began = Math.max(call.start, this.#now - milliseconds - HOOK_START_MILLISECONDS);
      if (!await endCall(call, call.isBackground ? undefined : { began, end: this.#now }, journal)) return undefined;
      await journal.update({ deadline, cwd: call.root, turn });
      return records.call("open", id) ?? records.call("closed", id);
    });
  }

  /** Closes the session's calls as its turn ends, before the user goes back to work on the same files. */
  async endTurn(): Promise<void> {
    const journal = this.#journal;
    const { records } = journal;
    const mine = (): CallRecord[] => records.calls("open").filter(({ session }) => session === this.event.session);
    if (mine().length === 0) return;
    const deadline = Date.now() + SNAPSHOT_MILLISECONDS;
    await records.locked(deadline, async () => {
      await journal.update({ deadline });
      // These were refused, interrupted or left running. Their changes can be undone, but are not surely theirs.
      for (const call of mine()) {
        records.close(call);
        records.remove("open", call.id);
      }
    });
  }

  prune(): Promise<void> {
    return this.#journal.store.prune();
  }

  #takeSnapshot(touched: string[], cwd = this.event.cwd): Promise<Snapshot> {
    const deadline = Date.now() + SNAPSHOT_MILLISECONDS;
    const options: UpdateOptions = { deadline, touched, cwd, turn: this.event.turn };
    return this.#snapshot ??= this.#journal.records.locked(deadline, () => this.#journal.update(options));
  }
}
