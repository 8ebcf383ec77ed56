import {
  type CallRecord,
  commitOf,
  type FileChange,
  type FileState,
  isFolder,
  isSame,
  type Journal,
  stateOf,
} from "../../../gate/mod.ts";
import { folderAround } from "../../../lexer/mod.ts";
import { gitIn } from "./git.ts";
import { type RefStep, refStepsFor } from "./refs.ts";

/** One path to put back. */
export interface FileStep {
  path: string;
  /** What is there now. */
  now: FileState | null;
  /** A saved state, a file of the commit that the call began at, or nothing. */
  target: FileState | GitFile | null;
  /** What the call did to it. */
  change?: FileChange;
  /** It has changed again since the call. */
  isOvertaken: boolean;
}

/** A file as git has it. `entry` is `mode id`. */
export interface GitFile {
  entry: string;
}

/** What `undo` would do. */
export interface Plan {
  call: CallRecord;
  files: FileStep[];
  refs: RefStep[];
  /** The lines of git's index to put back, by repository and path. Mode 0 takes a path out. */
  index: Map<string, Map<string, string>>;
  /** What is left as it is, and why. */
  obstacles: { path: string; cause: string; isFailure?: boolean }[];
}

/** The agent may put back what is missing of these, but not change them behind the user's back. */
const GUARDED = /\/\.claude\/(?:hookctl\/|hooks\/|settings[^/]*\.json$)/i;

export function isEmpty({ files, refs, index }: Plan): boolean {
  return files.length + refs.length + index.size === 0;
}

/** Works out how to take back a call, or with `isMeant` only what it did to some paths. */
export async function planFor(
  call: CallRecord,
  isMeant: ((path: string) => boolean) | undefined,
  journal: Journal,
): Promise<Plan> {
  const { store, workspace } = journal;
  const git = gitIn(workspace);
  const plan: Plan = {
    call,
    files: [],
    refs: isMeant ? [] : await refStepsFor(call, git),
    index: new Map(),
    obstacles: [],
  };
  const changes = new Map<string, FileChange | undefined>(call.files.map((change) => [change.path, change]));
  // A call that moved HEAD has also changed the files in which the two commits differ.
  for (const { repository, before, after } of call.refs) {
    const [from, to] = [before, after].map(commitOf);
    if (from === to || !(isMeant || plan.refs.some((step) => step.repository === repository && step.movesHead))) {
      continue;
    }
    const args = from && to ? ["diff-tree", "-r", "--no-renames", from, to] : ["ls-tree", "-r", from || to];
    const names = await git(repository, [args[0], "-z", "--name-only", ...args.slice(1)]);
    for (const name of names?.split("\0").filter(Boolean) ?? []) {
      changes.set(`${repository}/${name}`, changes.get(`${repository}/${name}`));
    }
  }

  const tops = Object.keys(call.commits);
  const trees = new Map<string, Map<string, string>>();
  const { entries, repositories } = journal.records.snapshot();
  for (const [path, change] of changes) {
    if (isMeant && !isMeant(path)) continue;
    const top = folderAround(path, tops.filter((each) => each !== path));
    if (top && !trees.has(top)) trees.set(top, await treeOf(top, call.commits[top], git));
    const committed = top && trees.get(top)!.get(path);
    if (committed?.startsWith("160000")) continue;
    const target = change?.before !== undefined ? change.before : committed ? { entry: committed } : null;
    const now = await store.saved(path, stateOf(path));
    const isOvertaken = change ? !isSame(change.after, now) : path in entries;
    const isAsItWas = target && "entry" in target ? target.entry === entryOf(now) : isSame(target, now);
    const leave = (cause: string, isFailure = false): void => void plan.obstacles.push({ path, cause, isFailure });

    if (isAsItWas || (isFolder(now) && isFolder(target as FileState) && isOvertaken)) {
      // Nothing to do for the file, though maybe for its line in the index.
    } else if (isOvertaken && !change?.wasUnsaved) leave("it has changed since");
    else if (target && "mode" in target && !isFolder(target) && !await store.get(target.hash)) {
      leave(target.hash ? "its copy has been pruned or damaged" : "no copy of it could be taken", true);
    } else if (now && !isFolder(now) && !now.hash) leave("what is there now cannot be saved first", true);
    else if (now && workspace.env.CLAUDECODE && GUARDED.test(path)) leave("only the user may change this file", true);
    else plan.files.push({ path, now, target, change, isOvertaken });

    // The index follows only while the repository is at the commit that the undo leaves it at.
    const isAtStart = top && repositories[top] &&
      (commitOf(repositories[top].refs) === call.commits[top] ||
        plan.refs.some((step) => step.repository === top && step.movesHead));
    if (
      !isAtStart || plan.obstacles.at(-1)?.path === path || (isOvertaken && !isAsItWas) ||
      isFolder(now ?? target as FileState)
    ) continue;
    const absent = `0 ${"0".repeat((call.commits[top] || entries[path]?.staged?.slice(7))?.length ?? 40)}`;
    const wanted = change?.staged ?? committed ?? absent;
    const present = entries[path]?.staged ??
      (commitOf(repositories[top].refs) === call.commits[top] ? committed ?? absent : undefined);
    if (wanted !== present) plan.index.set(top, (plan.index.get(top) ?? new Map()).set(path, wanted));
  }
  return plan;
}

/** The files of a commit, as `mode id` by path. */
async function treeOf(top: string, commit: string, git: ReturnType<typeof gitIn>): Promise<Map<string, string>> {
  const lines = commit ? await git(top, ["ls-tree", "-r", "-z", commit]) : "";
  return new Map(
    Array.from(
      (lines ?? "").matchAll(/(\d+) \w+ (\w+)\t([^\0]+)/g),
      ([, mode, id, name]) => [`${top}/${name}`, `${mode} ${id}`],
    ),
  );
}

/** A file as git would list it. */
function entryOf(file: FileState | null): string | undefined {
  if (!file?.hash) return undefined;
  return `${(file.mode & 0o170000) === 0o120000 ? "120000" : file.mode & 0o100 ? "100755" : "100644"} ${file.hash}`;
}
