// What git has and lacks of one work tree. One `git status` is all that it costs, unless the refs or the index changed.
import { filterOverrides, filtersIn, settingsIn } from "../host/git-status.ts";
import { gitFoldersOf } from "../host/repository.ts";
import { runGit } from "../host/run-git.ts";
import { attempt } from "../system/files.ts";
import type { Environment } from "../system/spawn.ts";
import { isFolder, isFresh, stateOf } from "./file-state.ts";
import type { Refs, Repository } from "./records.ts";

/** What a git command prints in a folder. Nothing if it fails or is late. */
export type RunGit = (folder: string, args: string[]) => Promise<string | undefined>;

export function gitUntil(deadline: number, env: Environment): RunGit {
  return async (folder, args) => {
    const output = await runGit(folder, args, env, deadline - Date.now());
    return output?.code === 0 ? output.stdout : undefined;
  };
}

/** A tracked path that differs from HEAD. */
export interface Tracked {
  /** Its id in HEAD. Empty if it is new, or has a conflict. */
  committed: string;
  staged?: string;
}

export interface Status {
  repository: Repository;
  tracked: Map<string, Tracked>;
  /** Untracked files and whole folders. */
  others: { path: string; isIgnored: boolean; isDirectory: boolean }[];
}

const STATUS =
  "status --porcelain=v2 -z --no-renames --ignore-submodules=all --untracked-files=normal --ignored=matching";

export async function statusOf(top: string, known: Repository | undefined, git: RunGit): Promise<Status | undefined> {
  const { index: indexStamp, refs: refsStamp, settings: settingsStamp } = stampsOf(top);
  const filters = settingsStamp === known?.settingsStamp ? known.filters : await filtersOf(top, git);
  if (!filters) return undefined;
  // A filter is a command that an unpacked archive can bring. Without it a touched file looks changed, and is saved.
  const overrides = filterOverrides(filters, false).flatMap((setting) => ["-c", setting]);
  const [status, refs, index] = await Promise.all([
    git(top, [...overrides, ...STATUS.split(" ")]),
    refsStamp === known?.refs.stamp ? known.refs : refsOf(top, git, refsStamp),
    indexStamp === known?.indexStamp ? known : indexOf(top, git),
  ]);
  if (status === undefined || !refs || !index) return undefined;
  const tracked = new Map(
    Object.entries(index.hidden).map(([path, committed]): [string, Tracked] => [path, { committed }]),
  );
  const others: Status["others"] = [];
  for (const line of status.split("\0")) {
    if (line[0] === "?" || line[0] === "!") {
      const isDirectory = line.endsWith("/");
      others.push({
        path: `${top}/${line.slice(2, isDirectory ? -1 : undefined)}`,
        isIgnored: line[0] === "!",
        isDirectory,
      });
    }
    if (line[0] !== "1" && line[0] !== "u") continue;
    const fields = line.split(" ");
    const path = `${top}/${fields.slice(line[0] === "1" ? 8 : 10).join(" ")}`;
    const [, states, , , mode, , committed, id] = fields;
    // Git does not list a folder that has taken a tracked file's place.
    if (states[1] === "D" && isFolder(stateOf(path))) others.push({ path, isIgnored: false, isDirectory: true });
    const staged = states[0] === "." ? undefined : `${mode} ${id}`;
    tracked.set(path, line[0] === "u" ? { committed: "" } : { committed: committed.replace(/^0+$/, ""), staged });
  }
  const { submodules, hidden } = index;
  return {
    repository: { history: known?.history, refs, indexStamp, submodules, hidden, filters, settingsStamp },
    tracked,
    others,
  };
}

/** Nothing if git cannot tell, or if a filter has a name that `-c` cannot switch off. */
async function filtersOf(top: string, git: RunGit): Promise<string[] | undefined> {
  const settings = await git(top, ["config", "-z", "--list"]);
  const filters = settings === undefined ? undefined : filtersIn(settingsIn(settings));
  return filters?.some((name) => name.includes("=")) ? undefined : filters;
}

/** The submodules, and the files with `assume-unchanged` or `skip-worktree`, of which `git status` says nothing. */
async function indexOf(top: string, git: RunGit): Promise<Pick<Repository, "submodules" | "hidden"> | undefined> {
  const lines = await git(top, ["ls-files", "-z", "-v", "--stage"]);
  if (lines === undefined) return undefined;
  const found: Pick<Repository, "submodules" | "hidden"> = { submodules: [], hidden: {} };
  for (const [, mode, id, name] of `\0${lines}`.matchAll(/\0(?:[a-zS] |. (?=160000))(\d+) (\w+) \d\t([^\0]+)/g)) {
    const path = `${top}/${name}`;
    if (mode === "160000") found.submodules.push(path);
    else if (stateOf(path)) found.hidden[path] = id;
  }
  return found;
}

export async function refsOf(top: string, git: RunGit, stamp = ""): Promise<Refs | undefined> {
  const [listed, stashes] = await Promise.all([
    git(top, ["for-each-ref", "--format=%(HEAD) %(objectname) %(refname)", "refs/heads", "refs/tags"]),
    git(top, ["rev-list", "--ignore-missing", "--walk-reflogs", "--format=stash:%H %s", "refs/stash", "--"]),
  ]);
  if (listed === undefined || stashes === undefined) return undefined;
  const targets: Refs["targets"] = {};
  let head: string | undefined;
  for (const [, mark, id, name] of listed.matchAll(/^(.) (\w+) (.+)/gm)) {
    targets[name] = id;
    if (mark === "*") head = name;
  }
  for (const [name, id] of stashes.matchAll(/^stash:(\w+) .*/gm)) targets[name] = id;
  head ??= await git(top, ["symbolic-ref", "-q", "HEAD"]) ?? await git(top, ["rev-parse", "HEAD"]);
  return head === undefined ? undefined : { stamp, head: head.trim(), targets };
}

/** The commit that HEAD is at. Empty on a branch that has none yet. */
export function commitOf({ head, targets }: Omit<Refs, "stamp">): string {
  return head.startsWith("refs/") ? targets[head] ?? "" : head;
}

/** Texts that change whenever the refs, the index or the settings do. A ref's folder changes with the ref. */
export function stampsOf(top: string): Record<"refs" | "index" | "settings", string> {
  const { own, common } = gitFoldersOf(top) ?? { own: `${top}/.git`, common: `${top}/.git` };
  const folders = [`${common}/refs/heads`, `${common}/refs/tags`];
  for (const folder of folders) {
    for (const { name, isDirectory } of attempt(() => [...Deno.readDirSync(folder)]) ?? []) {
      if (isDirectory) folders.push(`${folder}/${name}`);
    }
  }
  const others = ["packed-refs", "logs/refs/stash", "reftable", "objects/pack"].map((name) => `${common}/${name}`);
  return {
    refs: stampOf([`${own}/HEAD`, ...folders, ...others]),
    index: stampOf([`${own}/HEAD`, `${own}/index`]),
    settings: stampOf([`${common}/config`, `${own}/config.worktree`, `${own}/HEAD`]),
  };
}

/** It differs every time if the first path cannot be seen, or if one has only just changed. */
function stampOf(paths: string[]): string {
  const files = paths.map(stateOf);
  const isSure = files[0] && files.every((file) => !file || !isFresh(file.time));
  return isSure ? files.map((file) => file && `${file.time} ${file.size}`).join() : String(Math.random());
}
