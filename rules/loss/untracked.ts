import { basename, type Change, changesIn, type Host, isInside, pathsUpFrom, realEntry } from "../../lexer/mod.ts";
import type { Losses } from "./loss.ts";
import { isGenerated, isOutput, marksOutput } from "./outputs.ts";
import type { Timeline } from "./timeline.ts";

/** How many entries below one untracked folder are looked at. */
const MOST_WALKED = 20_000;

/** Which untracked files a command would delete. */
export interface Sweep {
  /** Names count as output from this folder down. */
  top: string;
  takes(path: string, isDirectory: boolean): boolean;
  enters(folder: string): boolean;
  /** The session's own work is no loss. */
  sparesOwn?: boolean;
  /** It leaves nested repositories alone. */
  skipsRepositories?: boolean;
}

/** Adds what would be lost at and below `from`, which lies at or below an untracked or ignored path. */
export function addUntracked(change: Change, from: string, sweep: Sweep, timeline: Timeline, losses: Losses): void {
  const { host } = timeline;
  const { state } = change;
  if (liesInOutput(from, change, sweep.top) || isSymlink(from, host)) return;

  const isLost = (path: string): boolean => !(sweep.sparesOwn && host.journal.authorshipOf(path).isOwn);
  const { kind } = host.stat(from);
  if (kind === "missing" || kind === "other") return;
  if (kind === "file" || (kind === "unknown" && !change.isFolder)) {
    if (sweep.takes(from, false) && isLost(from)) losses.add(from, state);
    return;
  }
  let left = MOST_WALKED;
  const folders = sweep.enters(from) ? [from] : [];
  for (const folder of folders) {
    const entries = host.list(folder);
    if (!entries || (left -= entries.length) < 0 || !timeline.spend(10 * entries.length)) {
      if (isLost(from)) losses.add(from, `${state}, not searched to the end`);
      return;
    }
    if (entries.some(({ name }) => marksOutput(name))) continue;
    if (
      entries.some(({ name }) => name === ".git") && (sweep.skipsRepositories || sweep.takes(`${folder}/.git`, true))
    ) {
      if (!sweep.skipsRepositories) addRepository(folder, host, losses);
      continue;
    }
    for (const { name, isDirectory, isSymlink } of entries) {
      const path = `${folder}/${name}`;
      if (losses.isFull) return;
      if (isSymlink || name === ".git" || isOutput(name)) continue;
      if (isDirectory && sweep.enters(path)) folders.push(path);
      else if (!isDirectory && sweep.takes(path, false) && isLost(path)) losses.add(path, state);
    }
  }
}

/**
 * Whether the path or a folder around it has a name that marks output. How much a name proves depends on where it
 * stands: a folder above the change holds tracked files, while the change itself may be ignored by that very name.
 */
function liesInOutput(path: string, change: Change, top: string): boolean {
  const isIgnored = change.state === "ignored";
  return pathsUpFrom(path).some((each) => {
    const name = basename(each);
    if (each.length <= top.length) return false;
    if (each.length < change.path.length) return isIgnored ? isOutput(name, "scratch") : isGenerated(name);
    return isOutput(name, isIgnored && each === change.path ? "ignored" : "untracked");
  });
}

/** Adds a nested repository, unless it is a clone that the session made and has not worked in. */
export function addRepository(directory: string, host: Host, losses: Losses): void {
  if (
    host.journal.authorshipOf(`${directory}/.git`).isNew &&
    host.stat(`${directory}/.git/refs/remotes`).kind === "directory"
  ) {
    const commits = host.git.soleCommits(directory, "HEAD", []);
    const others = host.git.soleCommits(directory, "*", []);
    const changes = changesIn({ kind: "git", directory }, host, true);
    if (commits === 0 && others === 0 && changes?.every(({ state }) => state === "ignored")) return;
  }
  losses.add(directory, "a git repository");
}

/** The deeper of two paths, if one lies in the other. */
export function overlapOf(one: string, other: string): string | undefined {
  return isInside(one, other) ? one : isInside(other, one) ? other : undefined;
}

export function isSymlink(path: string, host: Host): boolean {
  return host.realPath(path) !== realEntry(path, host);
}
