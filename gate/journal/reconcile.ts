// Each snapshot is compared with the one before, and every difference is put down to the call that made it. So the one
// `git status` before a call also tells what the previous call did.
import { remembered } from "../../lexer/mod.ts";
import type { Attribution, Step } from "./attribution.ts";
import { damageOf, droppedBy, isLoss, settleDamage, stashesGone } from "./damage.ts";
import { type FileState, isFolder, isSame } from "./file-state.ts";
import type { Unsaved } from "./listing.ts";
import type { ObjectStore } from "./objects.ts";
import {
  type CallRecord,
  contentKeyOf,
  type Entry,
  type FileChange,
  newId,
  type RefChange,
  type Repository,
  type Snapshot,
} from "./records.ts";
import { commitOf, type RunGit } from "./repositories.ts";

/** Of the paths that are remembered beyond their entries, the oldest are forgotten past this many. */
const MOST_REMEMBERED = 20_000;

/** Brings a snapshot up to date, path by path, and adds the changes to the records of the open calls. */
export class Reconciliation {
  /** Takes what was destroyed while no call ran, as by a process in the background. */
  readonly between: CallRecord;
  hasChanges = false;
  readonly #changes = new Map<CallRecord, Map<string, FileChange>>();
  readonly #displaced: Set<string>;
  /** As they were before this snapshot. */
  readonly #creators: Snapshot["creators"];

  constructor(readonly snapshot: Snapshot, readonly attribution: Attribution, readonly store: ObjectStore) {
    const start = Date.now();
    this.between = { id: newId(), tool: "", root: "", start, end: start, files: [], refs: [], commits: {} };
    this.#creators = { ...snapshot.creators };
    this.#displaced = new Set(Object.values(snapshot.displaced));
  }

  /** False for a path that is just as the snapshot has it, and that no call has looked at. */
  isNews(path: string, now: FileState | null, unsaved: Unsaved | undefined): boolean {
    const known: Entry | undefined = this.snapshot.entries[path];
    return !known || !unsaved || known.file !== now || known.staged !== unsaved.staged ||
      known.isOutput !== unsaved.isOutput || this.attribution.hasSeen(path);
  }

  /** Takes in a path's present state. Without `unsaved`, git has that very state. */
  async observe(path: string, now: FileState | null, unsaved: Unsaved | undefined): Promise<void> {
    const { entries } = this.snapshot;
    const known: Entry | undefined = entries[path];
    const committed = unsaved ? unsaved.committed : now?.hash;
    const steps = this.attribution.stepsOf(path, now);
    let entry: Entry | undefined = known;
    let clean: FileState | null | undefined;
    let hasChanged = false;
    for (const step of steps) {
      const { file } = step;
      const isAsInGit = step === steps.at(-1) ? !unsaved : file ? !!file.hash && file.hash === committed : !committed;
      if (entry ? isSame(entry.file, file) : isAsInGit && (clean === undefined || isSame(clean, file))) {
        if (entry) entry = { ...entry, file };
        else clean = file;
        continue;
      }
      const next = await this.#change(path, entry, clean, step, !committed);
      [entry, clean, hasChanged] = isAsInGit ? [undefined, file, true] : [next, undefined, true];
    }
    // Staging or committing a file leaves it as it is, but an undo of that call must know of it.
    if (known && !hasChanged && (!unsaved || known.staged !== unsaved.staged)) {
      const call = this.attribution.callOfState(path);
      if (call) this.#record(call, path, known, undefined, now);
      if (!unsaved) delete this.snapshot.displaced[path];
    }
    this.hasChanges ||= hasChanged || !!known || !!unsaved;
    if (unsaved) entries[path] = { ...entry, file: now, staged: unsaved.staged, isOutput: unsaved.isOutput };
    else delete entries[path];
  }

  async observeRefs(repositories: Record<string, Repository>, git: RunGit): Promise<void> {
    for (const [repository, { refs }] of Object.entries(repositories)) {
      const old = this.snapshot.repositories[repository]?.refs ?? refs;
      const [before, after] = [old, refs].map(({ head, targets }) => ({ head, targets }));
      const call = JSON.stringify(before) !== JSON.stringify(after) && this.attribution.callOfState(repository);
      // Worktrees share their branches, which are recorded once.
      const isShared = (other: RefChange): boolean =>
        JSON.stringify(other.before.targets) === JSON.stringify(before.targets) && commitOf(before) === commitOf(after);
      if (!call || call.refs.some(isShared)) continue;
      const change = { repository, before, after };
      // A stash that went while files changed was popped, not dropped.
      const stashes = this.#changesOf(call).size > 0 ? [] : stashesGone(change);
      const own = stashes.filter((stash) => call.session && this.#creators[contentKeyOf(stash)] === call.session);
      const { dropped, rewritten } = await droppedBy(change, git);
      call.refs.push({ ...change, dropped: dropped + stashes.length, ownStashes: own.length, rewritten });
    }
  }

  /** Takes in the files that are missing from the `.git` of a repository that git can no longer read. */
  observeLostHistory(top: string, missing: [string, FileState][]): void {
    const call = this.attribution.callOfState(top) ?? this.between;
    const isUsers = !call.session || this.#creators[`${top}/.git`] !== call.session;
    for (const [path, file] of missing) {
      const change = this.#record(call, path, { file }, undefined, null);
      if (!isFolder(file)) Object.assign(change, { damage: "removed", isUsers });
    }
  }

  /** Completes the record of each call. */
  async finish(git: RunGit): Promise<void> {
    const { entries, creators, displaced, repositories } = this.snapshot;
    for (const call of [...this.attribution.calls, this.between]) {
      const changes = this.#changesOf(call);
      // Git's own files matter only when they go.
      call.files = [...changes.values()].filter(({ path, after, damage }) =>
        (after === null || !path.includes("/.git/")) && (call !== this.between || isLoss(damage))
      );
      for (const [top, { refs }] of Object.entries(repositories)) call.commits[top] ??= commitOf(refs);
      await settleDamage(call, (path) => !(path in entries), this.store, git);
      this.#settleOwners(call);
    }
    for (const paths of [creators, displaced]) {
      for (const path of Object.keys(paths).slice(0, -MOST_REMEMBERED)) delete paths[path];
    }
  }

  /** What a call makes of the user's work, by moving, joining, packing or unstashing it, is the user's work too. */
  #settleOwners({ files, refs, session }: CallRecord): void {
    const { entries, creators, displaced } = this.snapshot;
    const gone = refs.flatMap(stashesGone);
    const isOwnWork = files.length > 0 && files.every(({ path, wasUnsaved }) => wasUnsaved && !(path in displaced)) &&
      gone.every((stash) => creators[contentKeyOf(stash)] === session);
    for (const { before, after } of session ? refs : []) {
      for (const stash of stashesGone({ before: after, after: before })) {
        creators[stash] = session!;
        if (isOwnWork) creators[contentKeyOf(stash)] = session!;
      }
    }
    const hasPopped = gone.some((stash) => creators[stash] !== session);
    if (!hasPopped && !files.some(({ path, after }) => !after && path in displaced)) return;
    for (const { path, before } of files) {
      if ((before && !hasPopped) || !entries[path]) continue;
      entries[path].owner = undefined;
      delete creators[path];
    }
  }

  /** Records one change, and returns the path's entry after it. `clean` is its earlier state, if it had no entry. */
  async #change(
    path: string,
    entry: Entry | undefined,
    clean: FileState | null | undefined,
    { file, call: named }: Step,
    isUntracked: boolean,
  ): Promise<Entry> {
    const { creators, displaced } = this.snapshot;
    const call = named ?? this.attribution.callOfChange(path, entry, file);
    const session = call && this.attribution.certainSession(call, path, file);
    const isOwn = !entry?.file || (entry.owner !== undefined && entry.owner === call?.session);
    const change = (call || entry) && this.#record(call ?? this.between, path, entry, clean, file);
    if (change && !entry && !clean && isUntracked) change.isNew = true;
    if (change && entry?.file) {
      // If this call has changed the file before, the damage counts from what it first found.
      change.damage = change.before && change.wasUnsaved ? await damageOf(change.before, file, this.store) : undefined;
      change.isUsers ||= !isOwn && !entry.isOutput && entry.rewrittenBy !== (call?.session ?? "");
    }
    if (call && !isOwn && !entry?.isOutput && !isFolder(entry!.file)) displaced[path] = entry!.file!.hash ?? "";
    const isBack = path in displaced || (!!file?.size && this.#displaced.has(file.hash!));
    const owner = isOwn && !isBack ? session : undefined;
    if (owner && file && !entry?.file && !clean && isUntracked) creators[path] = owner;
    else if (!file) delete creators[path];
    const isRewritten = change?.damage === "replaced" || entry?.rewrittenBy === session;
    return { ...entry, file, owner, rewrittenBy: isRewritten ? session : undefined };
  }

  #record(
    call: CallRecord,
    path: string,
    entry: Entry | undefined,
    clean: FileState | null | undefined,
    after: FileState | null,
  ): FileChange {
    const first = {
      path,
      before: entry ? entry.file : clean,
      wasUnsaved: !!entry?.file,
      staged: entry?.staged,
      isOutput: entry?.isOutput,
      after,
    };
    return Object.assign(remembered(this.#changesOf(call), path, () => first), { after });
  }

  #changesOf(call: CallRecord): Map<string, FileChange> {
    return remembered(this.#changes, call, () => new Map(call.files.map((change) => [change.path, change])));
  }
}
