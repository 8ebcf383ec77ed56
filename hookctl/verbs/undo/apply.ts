import {
  attempt,
  type CallRecord,
  endCall,
  type FileState,
  isFolder,
  isLink,
  type Journal,
  newId,
  runBriefly,
  stateOf,
  veiled,
  writeAtomically,
} from "../../../gate/mod.ts";
import { dirname, folderAround, isInside, shortPath } from "../../../lexer/mod.ts";
import { isInterruptedUndo } from "./choose.ts";
import { type Git, gitIn } from "./git.ts";
import type { FileStep, Plan } from "./plan.ts";

const LINK_MILLISECONDS = 10_000;
/** What `writeAtomically` leaves behind when it is killed. */
const DRAFT = /\/\.[^/]+\.\d+\.tmp$/;

export interface Applied {
  /** The id of the undo's own record. */
  id: string;
  /** Folders count only where nothing else was put back, as in the plan that the user reads. */
  done: number;
  failures: string[];
}

/**
 * Carries out a plan as one more call in the journal, so that it can be undone in turn, even if it is killed halfway.
 * The plan is made afresh, since files may have changed while the user read it. The caller holds the lock.
 */
export async function apply(makePlan: () => Promise<Plan>, journal: Journal, deadline: number): Promise<Applied> {
  const { records, workspace, roots } = journal;
  await journal.update({ deadline, touched: roots });
  for (const { files } of records.calls("closed").filter(isInterruptedUndo)) {
    for (const { path, isNew } of files) if (isNew && DRAFT.test(path)) attempt(() => Deno.removeSync(path));
  }
  const plan = await makePlan();
  const touched = plan.files.map(({ path }) => path);
  await journal.update({ deadline, touched });
  const id = newId();
  const record: CallRecord = {
    id,
    tool: "undo",
    subject: veiled(plan.call.id),
    root: roots[0],
    start: Date.now(),
    files: [],
    refs: [],
    commits: {},
  };
  records.save("open", record);

  const git = gitIn(workspace);
  const applied: Applied = { id, done: 0, failures: [] };
  let folders = 0;
  const count = (name: string, failure: string | undefined, state?: FileState | null): void => {
    if (failure) applied.failures.push(`${name} was not put back: ${failure}`);
    else if (isFolder(state)) folders++;
    else applied.done++;
  };
  for (const { repository, description, args } of plan.refs) {
    count(`"${description}"`, await git(repository, args) === undefined ? "git refused" : undefined);
  }
  const steps = plan.files.toSorted((a, b) => a.path < b.path ? -1 : 1);
  // Whatever is in the way goes first, the deepest first.
  for (const { path, now, target } of steps.toReversed()) {
    const isOtherKind = now && (!target || isFolder(now) !== isFolder(target as FileState));
    if (isOtherKind) attempt(() => Deno.removeSync(path));
    if (!target && (!isFolder(now) || !stateOf(path))) {
      count(shortPath(path, workspace), stateOf(path) ? "it cannot be removed" : undefined, now);
    }
  }
  for (const step of steps.filter(({ target }) => target && "mode" in target)) {
    const failure = await restore(step, journal).catch((error) => error.message);
    count(shortPath(step.path, workspace), failure, step.target as FileState);
  }
  // A folder's own mode may forbid writing into it, so that comes last.
  for (const { path, target } of steps.toReversed()) {
    if (isFolder(target as FileState) && isFolder(stateOf(path))) {
      attempt(() => Deno.chmodSync(path, (target as FileState).mode & 0o7777));
    }
  }
  for (const top of Object.keys(plan.call.commits)) {
    await checkOut(top, plan, git, (path, failure) => count(shortPath(path, workspace), failure));
  }

  await endCall(record, { began: record.start, end: Date.now() }, journal);
  await journal.update({ deadline, touched });
  return { ...applied, done: applied.done || folders };
}

/** Writes a saved file, link or folder. Returns why not, if it does not. */
async function restore({ path, target }: FileStep, { store, workspace }: Journal): Promise<string | undefined> {
  const file = target as FileState;
  let parent = dirname(path);
  while (!stateOf(parent) && parent !== "/" && isAllowed(dirname(parent))) parent = dirname(parent);
  if (stateOf(parent) && (!isFolder(stateOf(parent)) || Deno.realPathSync(parent) !== parent)) {
    return "a file or a link has taken the place of its folder";
  }
  if (isFolder(file)) return void Deno.mkdirSync(path, { recursive: true });
  if (isFolder(stateOf(path))) return "a folder with other files has taken its place";
  const bytes = await store.get(file.hash);
  if (!bytes) return "its copy has been pruned or damaged";
  Deno.mkdirSync(dirname(path), { recursive: true });
  if (!isLink(file)) {
    return void writeAtomically(path, (draft) => Deno.writeFileSync(draft, bytes, { mode: 0o600 }), file.mode & 0o7777);
  }
  // Deno makes links only with access to the whole disk.
  const args = ["-c", 'ln -sfn -- "$1" "$2"', "sh", new TextDecoder().decode(bytes), path];
  return (await runBriefly("sh", args, workspace.env, LINK_MILLISECONDS))?.code === 0
    ? undefined
    : "the link cannot be made";
}

function isAllowed(path: string): boolean {
  return Deno.permissions.querySync({ name: "read", path }).state === "granted";
}

/** Puts back a repository's index, and has git write the files that only it has. */
async function checkOut(
  top: string,
  { call, files, index }: Plan,
  git: Git,
  count: (path: string, failure?: string) => void,
): Promise<void> {
  const nameOf = (path: string): string => path.slice(top.length + 1);
  const lines = [...index.get(top) ?? []].map(([path, entry]) => `${entry}\t${nameOf(path)}\0`);
  const own = files.filter(({ path, target }) =>
    target && "entry" in target && folderAround(path, Object.keys(call.commits)) === top
  );
  let paths = own.map(({ path }) => path);
  // A repository that had lost its `.git` has that back by now, and with it its committed files.
  if (files.some(({ path, now }) => !now && isInside(path, `${top}/.git`) && !path.includes("/.git/worktrees/"))) {
    if (await git(top, ["ls-files"]) === "") await git(top, ["read-tree", call.commits[top]]);
    const missing = (await git(top, ["ls-files", "-z", "--deleted"]))?.split("\0").filter(Boolean).map((name) =>
      `${top}/${name}`
    );
    const deletedBefore = new Set(call.files.filter(({ before }) => before === null).map(({ path }) => path));
    paths = [...new Set([...paths, ...missing?.filter((path) => !deletedBefore.has(path)) ?? []])];
  }
  const restore = [
    "--literal-pathspecs",
    "restore",
    "--worktree",
    "--ignore-skip-worktree-bits",
    `--source=${call.commits[top]}`,
    "--pathspec-from-file=-",
    "--pathspec-file-nul",
  ];
  const isDone = paths.length === 0 || await git(top, restore, paths.map(nameOf).join("\0")) !== undefined;
  for (const path of paths) count(path, isDone ? undefined : "git could not check it out");
  if (lines.length === 0) return;
  const isStaged = await git(top, ["update-index", "-z", "--index-info"], lines.join("")) !== undefined;
  if (!isStaged || paths.length + files.length === 0) count(`${top}/.git/index`, isStaged ? undefined : "git refused");
}
