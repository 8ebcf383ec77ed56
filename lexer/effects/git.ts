import type { Origin } from "./effect.ts";

/** What git can throw away. `branch` is the commits that only one branch holds. */
export type Discardable = "changes" | "untracked" | "stash" | "branch" | "worktree";

/**
 * A step that changes what a later command would lose. `keep` gives commits a second ref. `remove` takes tracked
 * files out of the work tree, or with `repositories` only submodules.
 */
export type GitStep =
  | "stage"
  | "unstage"
  | "commit"
  | "stash"
  | "apply"
  | "pop"
  | "patch"
  | "switch"
  | "keep"
  | "remove";

/** The paths at and below `root`, or those of them that match the wildcard pattern from there. */
export interface Pathspec {
  root: string;
  pattern?: string;
  excludes?: boolean;
}

/** A git command changes what the repository holds. It has `discards` or `step`. */
export interface GitEffect extends Origin {
  kind: "git";
  /** The folder that git runs in, with symlinks resolved. */
  directory: string;
  discards?: Discardable;
  step?: GitStep;
  /** The whole work tree, unless given. */
  paths?: Pathspec[];
  /** The kinds of uncommitted content that it acts on. */
  takes?: Uncommitted[];
  /** The branches or stashes that it acts on. `HEAD` is the checked-out branch; none is all. */
  names?: string[];
  /** The revision that a branch is moved to. */
  target?: string;
  /** The revision whose files replace those of HEAD in the whole work tree. */
  checksOut?: string;
  /** The revision whose files are written whatever is in their way, an untracked file included. */
  source?: string;
  /** It does the same in the submodules: always, or if `submodule.recurse` is set. With `only`, nowhere else. */
  submodules?: "also" | "configured" | "only";
}

/** `folders` and `repositories` are untracked ones. */
export type Uncommitted = "staged" | "unstaged" | "conflicted" | "untracked" | "ignored" | "folders" | "repositories";
