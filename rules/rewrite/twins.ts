import { type FileEffect, isInside, pathsTaken, takes } from "../../lexer/mod.ts";
import type { Rule } from "../language/rule.ts";
import type { MatchContext } from "../match/context.ts";
import { Matcher } from "../match/matcher.ts";

/** How many entries are looked at to see whether a glob has a twin. */
const MOST_LISTED = 2000;

export function creates({ kind, how, only }: FileEffect): boolean {
  return kind === "write" && (how === "replace" || how === "create") && !only;
}

/** Decides which uses of a path go to its twin: the same path, whole, below the folder. So no two paths collide. */
export class Twins {
  readonly #matcher: Matcher;

  constructor(readonly rule: Rule, readonly folder: string, readonly context: MatchContext) {
    this.#matcher = new Matcher(context);
  }

  /** Of these uses outside the project, those that move, if each that `mayCreate` accepts is allowed to start a new twin. */
  moved(uses: FileEffect[], mayCreate: (use: FileEffect) => boolean): FileEffect[] {
    const made: string[] = [];
    return uses.filter((use) => {
      const isMade = made.some((each) => isInside(use.path, each));
      const follows = isMade || this.#hasTwin(use, made);
      if (!(follows || (creates(use) && mayCreate(use))) || !this.#isMovable(use)) return false;
      if (creates(use) && !isMade) made.push(use.path);
      return true;
    });
  }

  #hasTwin(use: FileEffect, made: string[]): boolean {
    const { host } = this.context;
    const path = this.folder + use.path;
    if (!use.word.pattern || !use.only) return /file|directory|other/.test(host.stat(path).kind);
    return pathsTaken({ ...use, path }, host, { most: MOST_LISTED }).paths.length > 0 ||
      made.some((each) => isInside(each, use.path) && takes(use, each, false));
  }

  #isMovable(use: FileEffect): boolean {
    const { rule: { when = {}, unless }, folder, context: { host } } = this;
    const { path } = use;
    // These have twins only because something below them has.
    const isLandmark = [host.project, host.home, ...host.temp].some((each) => isInside(each, path));
    if (isLandmark && !use.word.pattern) return false;
    if (!this.#matcher.holds(when, use) || (unless && !this.#matcher.fails(unless, use))) return false;
    // A clone can commit a link where the folder or a twin would be.
    const realFolder = host.realPath(host.project) + folder.slice(host.project.length);
    if (!isInside(host.realPath(use.kind === "write" ? folder + path : folder), realFolder)) return false;
    // A worktree of the project may lie in a temp folder.
    return !host.worktrees.some((copy) => isInside(path, copy));
  }
}
