import { folderAround, isInside, projectFolders } from "../../lexer/mod.ts";
import type { SnapshotSettings } from "../../rules/mod.ts";
import { realFolder, type Workspace } from "../host/workspace.ts";
import { Attribution, isOver } from "./attribution.ts";
import { type FileState, isFolder, isUntouched, stateOf } from "./file-state.ts";
import { liesIn, Listing, type Unsaved } from "./listing.ts";
import { ObjectStore } from "./objects.ts";
import { Reconciliation } from "./reconcile.ts";
import { emptySnapshot, type Entry, journalFolder, Records, type Snapshot } from "./records.ts";
import { gitUntil } from "./repositories.ts";

const DEFAULT_SETTINGS: Required<SnapshotSettings> = {
  enabled: true,
  fileMegabytes: 100,
  storeMegabytes: 2048,
  days: 14,
};

/** Before a call, the client waits 10 seconds for the whole gate. */
export const SNAPSHOT_MILLISECONDS = 3000;
/** A folder that a call has no business in is listed at most this often within a turn. */
const RELIST_MILLISECONDS = 60_000;

export interface UpdateOptions {
  /** In milliseconds since the epoch. What is not saved by then waits for the next snapshot. */
  deadline: number;
  /** The paths that the next call is known to change, and the folder that it runs in. They are saved first. */
  touched?: string[];
  cwd?: string;
  turn?: string;
}

/** The unsaved work of one project, and what each call did to it. */
export class Journal {
  readonly records: Records;
  readonly store: ObjectStore;
  /** The real paths of the project's folders. */
  readonly roots: string[];

  constructor(readonly workspace: Workspace, settings: SnapshotSettings = {}) {
    this.records = Records.of(workspace);
    this.store = new ObjectStore(journalFolder(workspace), { ...DEFAULT_SETTINGS, ...settings });
    this.roots = projectFolders(workspace).map((folder) => realFolder(folder, workspace));
  }

  /** Takes a snapshot, and closes the calls that have ended. The caller holds the lock. */
  async update(options: UpdateOptions): Promise<Snapshot> {
    try {
      return await this.#update(this.records.snapshot(), options);
    } catch (error) {
      // The last snapshot is damaged. All that is lost with it is who owns what.
      if (error instanceof TypeError) return this.#update(emptySnapshot(), options);
      throw error;
    }
  }

  async #update(snapshot: Snapshot, options: UpdateOptions): Promise<Snapshot> {
    const { records, store } = this;
    const stored = JSON.stringify(snapshot);
    const last = { time: snapshot.time, listed: { ...snapshot.listed } };
    const { skipped, repositories } = snapshot;
    const time = Date.now();
    const git = gitUntil(options.deadline, this.workspace.env);
    const vanished = this.vanishedSince(snapshot);
    const all = [...this.roots, ...vanished];
    const roots = this.roots.filter((root) => this.#isDue(root, snapshot, options));
    const listing = new Listing(this.roots, snapshot, git, options.deadline);
    await listing.list(roots);

    const isListed = (path: string): boolean =>
      roots.includes(folderAround(path, this.roots)!) && !liesIn(listing.skipped, path);
    // Where git has begun or ceased to answer, files appear that no call has made.
    const isComparable = (top: string | undefined): boolean =>
      top! in last.listed && top! in repositories === top! in listing.repositories;
    const wasListed = (path: string): boolean => isComparable(folderAround(path, this.roots)) && !liesIn(skipped, path);
    const outputs = Object.fromEntries(Object.entries(listing.skipped).filter(([, cause]) => cause === "output"));
    const open = records.calls("open");
    const calls = open.filter((call) => !snapshot.closed.includes(`${call.id} ${call.start}`));
    const attribution = new Attribution(calls, last, wasListed);
    const reconciliation = new Reconciliation(snapshot, attribution, store);
    for (
      const [path, file] of await this.#save(
        snapshot,
        all,
        [...listing.paths.keys(), ...attribution.seenPaths],
        options,
      )
    ) {
      const unsaved: Unsaved | undefined = listing.paths.get(path) ??
        (isListed(path) ? undefined : unlisted(snapshot.entries[path], file, liesIn(outputs, path)));
      await reconciliation.observe(path, file, file || unsaved?.committed !== undefined ? unsaved : undefined);
    }
    await reconciliation.observeRefs(listing.repositories, git);
    await reconciliation.finish(git);

    const ofOthers = <Value>(table: Record<string, Value>): Record<string, Value> =>
      Object.fromEntries(
        Object.entries(table).filter(([path]) => ![...roots, ...vanished].includes(folderAround(path, all)!)),
      );
    snapshot.repositories = { ...ofOthers(repositories), ...listing.repositories };
    snapshot.skipped = { ...ofOthers(skipped), ...listing.skipped };
    for (const root of vanished) delete snapshot.listed[root];
    const isStale = roots.some((root) => !isFresh(snapshot.listed[root], options.turn));
    // The calls come first: if this process is killed in between, the next one finds the same changes again.
    for (const call of [...calls, reconciliation.between]) {
      if (isOver(call)) records.close(call);
      else records.save("open", call);
    }
    if (isStale || JSON.stringify(snapshot) !== stored) {
      for (const root of roots) {
        snapshot.listed[root] = { time, turn: options.turn, isWorktree: this.#isWorktree(root) };
      }
      records.saveSnapshot(
        Object.assign(snapshot, { time, closed: open.filter(isOver).map(({ id, start }) => `${id} ${start}`) }),
      );
    }
    for (const { id } of open.filter(isOver)) records.remove("open", id);
    store.flush();
    return snapshot;
  }

  /** The worktrees that have been deleted. They are no longer among the project's folders, but their work is lost. */
  vanishedSince({ listed }: Snapshot): string[] {
    return Object.keys(listed).filter((root) => listed[root].isWorktree && !this.roots.includes(root));
  }

  #isWorktree(root: string): boolean {
    const { worktrees, mainCheckout } = this.workspace;
    return worktrees.includes(root) || (mainCheckout !== undefined && root === this.roots[0]);
  }

  /** Whether a folder is too wide to be listed: a session in the home folder would have all of it copied. */
  holdsHome(root: string): boolean {
    return isInside(realFolder(this.workspace.home, this.workspace), root);
  }

  #isDue(root: string, { listed }: Snapshot, { touched = [], cwd = "", turn }: UpdateOptions): boolean {
    if (this.holdsHome(root)) return false;
    const isInvolved = root === this.roots[0] || folderAround(cwd, this.roots) === root ||
      touched.some((path) => isInside(path, root) || isInside(root, path));
    return isInvolved || !isFresh(listed[root], turn);
  }

  /** The present state of these paths and of all in the snapshot, with whatever has changed saved while time lasts. */
  async #save(
    snapshot: Snapshot,
    roots: string[],
    paths: string[],
    { deadline, touched = [] }: UpdateOptions,
  ): Promise<Map<string, FileState | null>> {
    const { store } = this;
    const known = Object.entries(snapshot.entries).filter(([path]) => folderAround(path, roots));
    const isStored = ({ hash, size }: FileState): boolean => hash !== undefined && store.has(hash, size);
    const isStoreWhole = await store.passesSpotCheck(known.flatMap(([, { file }]) => file?.hash ? file : []));
    const atRisk = Object.fromEntries(touched.map((path) => [path, true]));

    const states = new Map<string, FileState | null>();
    const pending: { path: string; file: FileState; isAtRisk: boolean }[] = [];
    for (const path of new Set([...known.map(([path]) => path), ...paths, ...touched])) {
      if (!folderAround(path, roots)) continue;
      const [before, file] = [snapshot.entries[path]?.file, stateOf(path)];
      const isAtRisk = path in atRisk || (touched.length > 0 && liesIn(atRisk, path));
      const isSaved = before?.hash && isUntouched(before, file) && isStoreWhole && (!isAtRisk || isStored(before));
      states.set(path, isSaved ? before : file);
      if (file && !isSaved && !isFolder(file)) pending.push({ path, file, isAtRisk });
    }
    pending.sort((a, b) => Number(b.isAtRisk) - Number(a.isAtRisk) || a.file.size - b.file.size);
    for (const { path, file, isAtRisk } of pending) {
      if (Date.now() < deadline) states.set(path, await store.saved(path, file, isAtRisk));
    }
    return states;
  }
}

/** A path that git was not asked about stays as it was known, and a file there counts as unsaved. */
function unlisted(entry: Entry | undefined, file: FileState | null, isInOutput: boolean): Unsaved | undefined {
  if (!file) return entry?.file === null ? { committed: "unknown", staged: entry.staged } : undefined;
  return { staged: entry?.staged, isOutput: entry?.isOutput || isInOutput || undefined };
}

function isFresh(listed: Snapshot["listed"][string] | undefined, turn: string | undefined): boolean {
  return listed !== undefined && listed.turn === turn && Date.now() - listed.time < RELIST_MILLISECONDS;
}
