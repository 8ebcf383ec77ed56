/**
 * The state that an example meets. Without it: a clean repository on branch `work` that holds `README.md` and
 * `src/index.ts`. Paths are from the project root, and all files are older than the session unless in `created`.
 */
export interface Given {
  /** Committed, unchanged files and their text. */
  files?: Record<string, string>;
  modified?: string[];
  untracked?: string[];
  ignored?: string[];
  /** Untracked files that the session made. */
  created?: string[];
  branch?: string;
  stashes?: number;
  /** Branches with commits that no other branch, tag or remote has. */
  unmerged?: string[];
  /** The files of other branches, where those are not the same as `files`. */
  branches?: Record<string, Record<string, string>>;
  /** Scripts that the client's settings run as hooks. */
  hookScripts?: string[];
  /** Git aliases. */
  aliases?: Record<string, string>;
}
