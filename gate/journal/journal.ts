import { folderAround, isInside, projectFolders } from "../../lexer/mod.ts";
import type { SnapshotSettings } from "../../rules/mod.ts";
import { realFolder, type Workspace } from "../host/workspace.ts";
import { Attribution, stillRunning } from "./attribution.ts";
import { Capture } from "./capture.ts";
import { isFolder, stateOf } from "./file-state.ts";
import { Listing } from "./listing.ts";
import { ObjectStore } from "./objects.ts";
import { Reconciliation } from "./reconcile.ts";
import { type CallRecord, emptySnapshot, journalFolder, Records, type Snapshot } from "./records.ts";
import { gitUntil } from "./repositories.ts";

const DEFAULT_SETTINGS: Required<SnapshotSettings> = {
  enabled: true,
  fileMegabytes: 100,
  storeMegabytes: 2048,
  days: 14,
};

/** Before a call, the client waits 10 seconds for the whole gate. */
export const SNAPSHOT_MILLISECONDS = 4000;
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
    const { deadline, turn, touched = [] } = options;
    const time = Date.now();
    const git = gitUntil(deadline, this.workspace.env);
    const due = this.roots.filter((root) => this.#isDue(root, snapshot, options));
    const vanished = this.vanishedSince(snapshot);
    const all = [...this.roots, ...vanished];

    const listing = new Listing(this.roots, snapshot, git, deadline);
    const capture = new Capture(snapshot.entries, all, store);
    // The known files are looked at while git works.
    const [, open] = await Promise.all([listing.list(due), capture.lookAtKnown().then(() => records.calls("open"))]);
    const calls = open.filter((call) => !snapshot.closed.includes(keyOf(call)));
    const attribution = new Attribution(calls, snapshot, (path) => listing.wasListed(path));
    capture.lookAt([...listing.paths.keys(), ...attribution.seenPaths, ...touched]);
    await capture.save(touched, (path) => !!listing.paths.get(path)?.isOutput, deadline);

    const reconciliation = new Reconciliation(snapshot, attribution, store);
    for (const [path, file] of capture.states) {
      const unsaved = listing.unsavedAt(path, file);
      if (reconciliation.isNews(path, file, unsaved)) await reconciliation.observe(path, file, unsaved);
    }
    await reconciliation.observeRefs(listing.repositories, git);
    for (const [top, { history }] of Object.entries(snapshot.repositories)) {
      if (history?.listing && due.includes(folderAround(top, all)!) && !listing.repositories[top]) {
        reconciliation.observeLostHistory(top, await (await import("./history.ts")).missingFrom(history, store));
      }
    }
    await reconciliation.finish(git);
    for (const [top, repository] of Object.entries(listing.repositories)) {
      const { refs: { stamp }, history } = repository;
      if (stamp === history?.stamp || !isFolder(stateOf(`${top}/.git`))) continue;
      repository.history = await (await import("./history.ts")).copyHistory(top, stamp, history, store, deadline);
    }
    // The calls come first: if this process is killed in between, the next one finds the same changes again.
    const running = stillRunning(calls);
    const ended = open.filter((call) => !running.includes(call));
    for (const call of [...calls, reconciliation.between]) {
      if (!running.includes(call)) records.close(call);
      else if (call.isExact || call.files.length + call.refs.length > 0) records.save("open", call);
    }

    const isKept = (path: string): boolean => ![...due, ...vanished].includes(folderAround(path, all)!);
    const kept = <Value>(table: Record<string, Value>): Record<string, Value> =>
      Object.fromEntries(Object.entries(table).filter(([path]) => isKept(path)));
    const next: Snapshot = {
      ...snapshot,
      repositories: { ...kept(snapshot.repositories), ...listing.repositories },
      skipped: { ...kept(snapshot.skipped), ...listing.skipped },
      listed: kept(snapshot.listed),
      closed: ended.map(keyOf),
      time,
    };
    for (const root of due) next.listed[root] = { time, turn, isWorktree: this.#isWorktree(root) };
    const [was, is] = [snapshot, next].map(({ repositories, skipped }) => JSON.stringify([repositories, skipped]));
    const isStale = vanished.length > 0 || due.some((root) => !isRecent(snapshot.listed[root], turn));
    if (reconciliation.hasChanges || isStale || was !== is) records.saveSnapshot(next);
    for (const { id } of ended) records.remove("open", id);
    store.flush();
    return next;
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
    return isInvolved || !isRecent(listed[root], turn);
  }
}

function keyOf({ id, start }: CallRecord): string {
  return `${id} ${start}`;
}

function isRecent(listed: Snapshot["listed"][string] | undefined, turn: string | undefined): boolean {
  return listed !== undefined && listed.turn === turn && Date.now() - listed.time < RELIST_MILLISECONDS;
}
