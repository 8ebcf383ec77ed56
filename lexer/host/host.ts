import type { GitFacts } from "./git-facts.ts";

export interface FileFacts {
  /** `unknown` is a path that may not be looked at. */
  kind: "file" | "directory" | "other" | "missing" | "unknown";
  /** When it was created, in milliseconds since the epoch. */
  born?: number;
  size?: number;
}

export interface DirectoryEntry {
  name: string;
  /** False for a symlink to a folder. */
  isDirectory: boolean;
  isSymlink: boolean;
}

/**
 * All that the resolver and the matcher know of the machine. Paths are absolute. No method but `settle` waits:
 * `undefined` means that there is no answer.
 */
export interface Host {
  home: string;
  project: string;
  /** Claude Code's user folder. */
  config: string;
  /** The system's temp folders, the default one first. */
  temp: string[];
  variable(name: string): string | undefined;
  /** Follows symlinks. */
  stat(path: string): FileFacts;
  list(directory: string): DirectoryEntry[] | undefined;
  /** The text of a regular file that really lies in the project, or its first bytes. A huge one is a `LimitError`. */
  readText(path: string, firstBytes?: number): string | undefined;
  /** The path with symlinks resolved as far as it exists and can be seen. */
  realPath(path: string): string;
  /** When the agent's session began, in milliseconds since the epoch. */
  sessionStart(): number | undefined;
  git: GitFacts;
  /** Fetches the answers that were asked for and could not be given at once. Says whether there were any. */
  settle(): Promise<boolean>;
}
