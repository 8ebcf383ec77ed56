import { folderAround, isInside } from "../../lexer/mod.ts";
import { Attribution, stillRunning } from "./attribution.ts";
import { Capture } from "./capture.ts";
import { isFolder, stateOf } from "./file-state.ts";
import type { Journal, UpdateOptions } from "./journal.ts";
import { Listing } from "./listing.ts";
import { Reconciliation } from "./reconcile.ts";
import type { CallRecord, Snapshot } from "./records.ts";
import { gitUntil } from "./repositories.ts";

/** A folder that a call has no business in is listed at most this often within a turn. */
const RELIST_MILLISECONDS = 60_000;

/** Looks at all unsaved work, and puts what has changed since the last `snapshot` down to the calls. */
export async function takeSnapshot(journal: Journal, snapshot: Snapshot, options: UpdateOptions): Promise<Snapshot> {
  const { records, store } = journal;
  const { deadline, turn, touched = [] } = options;
  const time = Date.now();
  const git = gitUntil(deadline, journal.workspace.env);
  const due = journal.roots.filter((root) => isDue(root, journal, snapshot, options));
  const vanished = journal.vanishedSince(snapshot);
  const all = [...journal.roots, ...vanished];

  const listing = new Listing(journal.roots, snapshot, git, deadline);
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
  for (const root of due) next.listed[root] = { time, turn, isWorktree: isWorktree(root, journal) };
  const [was, is] = [snapshot, next].map(({ repositories, skipped }) => JSON.stringify([repositories, skipped]));
  const isStale = vanished.length > 0 || due.some((root) => !isRecent(snapshot.listed[root], turn));
  if (reconciliation.hasChanges || isStale || was !== is) records.saveSnapshot(next);
  for (const { id } of ended) records.remove("open", id);
  store.flush();
  return next;
}

function isWorktree(root: string, journal: Journal): boolean {
  const { worktrees, mainCheckout } = journal.workspace;
  return worktrees.includes(root) || (mainCheckout !== undefined && root === journal.roots[0]);
}

function isDue(
  root: string,
  journal: Journal,
  { listed }: Snapshot,
  { touched = [], cwd = "", turn }: UpdateOptions,
): boolean {
  if (journal.holdsHome(root)) return false;
  const isInvolved = root === journal.roots[0] || folderAround(cwd, journal.roots) === root ||
    touched.some((path) => isInside(path, root) || isInside(root, path));
  return isInvolved || !isRecent(listed[root], turn);
}

function keyOf({ id, start }: CallRecord): string {
  return `${id} ${start}`;
}

function isRecent(listed: Snapshot["listed"][string] | undefined, turn: string | undefined): boolean {
  return listed !== undefined && listed.turn === turn && Date.now() - listed.time < RELIST_MILLISECONDS;
}
