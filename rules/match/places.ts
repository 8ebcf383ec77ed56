import { type FileEffect, type Host, isInside, isKnown, UNKNOWN_FOLDER } from "../../lexer/mod.ts";
import { realPathOf } from "./spellings.ts";

/** The project's folder in each worktree of its repository. Asks git. */
export function projectCopies(host: Host): string[] {
  const tops = host.git.worktrees() ?? [];
  const project = host.realPath(host.project);
  const own = tops.filter((top) => isInside(project, top)).sort((a, b) => b.length - a.length)[0];
  return own === undefined ? [] : tops.map((top) => top + project.slice(own.length));
}

export type Place = "project" | "temp" | "outside";

/** Whether the effect lands in one of these places. Git is asked for worktrees only if that could matter. */
export function liesIn(places: Place[], effect: FileEffect, host: Host): boolean {
  return places.includes(placeOf(effect, host, places.includes("project") !== places.includes("outside"))!);
}

export function placeOf(effect: FileEffect, host: Host, mindsWorktrees = true): Place | undefined {
  const path = realPathOf(effect, host);
  const within = (folder: string): boolean => isInside(path, folder) || isInside(path, host.realPath(folder));
  if (path.startsWith(UNKNOWN_FOLDER) || !isKnown(path.slice(0, 2))) return undefined;
  // The nearest folder counts: a project, or a whole home, may itself lie in a temp folder.
  const temp = host.temp.find(within);
  const isNearer = (folder: string): boolean =>
    !effect.remote && within(folder) && !(temp && isInside(temp, folder) && temp !== folder);
  if (isNearer(host.project)) return isKnown(path) ? "project" : undefined;
  if (temp && !isNearer(host.home)) return "temp";
  if (effect.ifUnset || !isKnown(path)) return undefined;
  return mindsWorktrees && !effect.remote && projectCopies(host).some((copy) => isInside(path, copy))
    ? "project"
    : "outside";
}
