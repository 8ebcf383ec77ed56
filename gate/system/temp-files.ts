// The gate may not read the temp folders or write in the project, so `sh` does this work.
import { type Environment, runBriefly } from "./spawn.ts";

const DEADLINE_MILLISECONDS = 10_000;

/** Prints the user's id, then a line for each path that exists. The first form is for Linux, the second for macOS. */
const STAT = `id -u
if stat -c %i / >/dev/null; then stat -c '%f %u %s %Z %i %z|%n' "$@"; else stat -f '%Xp %u %z %c %i %Fc|%N' "$@"; fi`;
const STAT_LINE = /^(\w+) (\d+) (\d+) (\d+) [^|\n]*\|([^\n]*)/gm;

/**
 * Takes triples of action, folder and path, and prints each copy that it made. A copy appears whole or not at all, and
 * an old one goes even if the new one fails. The folder ignores itself, so no file of the project changes.
 */
const COPY = `set -C
while [ $# -gt 0 ]; do
  copy=$2$3 draft=$2/.draft.$$
  if [ "$1" = copy ] && [ ! -d "$copy" ] && mkdir -p "\${copy%/*}" &&
    { [ -e "$2/.gitignore" ] || echo '*' >"$2/.gitignore" || [ -e "$2/.gitignore" ]; } &&
    rm -f "$draft" && cp -Pp "$3" "$draft" && mv -f "$draft" "$copy"
  then printf '%s\\n' "$copy"
  else rm -f "$draft" "$copy"; (cd "$2" && rmdir -p ".\${3%/*}")
  fi
  shift 3
done`;

export interface FileStatus {
  /** It is the user's, and no folder, link or device. */
  isOwnFile: boolean;
  size: number;
  changedSecond: number;
  /** It differs after any change to the file, even one that keeps the modification time. */
  version: string;
}

/** The status of those paths that exist, without following links. Nothing if that cannot be found out. */
export async function statusOfFiles(paths: string[], env: Environment): Promise<Map<string, FileStatus> | undefined> {
  const answer = await runBriefly("sh", ["-c", STAT, "sh", "/", ...paths], env, DEADLINE_MILLISECONDS, "/");
  const output = answer?.stdout ?? "";
  const user = output.slice(0, output.indexOf("\n"));
  const statuses = new Map<string, FileStatus>();
  for (const [line, mode, owner, size, second, path] of output.matchAll(STAT_LINE)) {
    const isOwnFile = parseInt(mode, 16) >> 12 === 8 && owner === user;
    statuses.set(path, { isOwnFile, size: Number(size), changedSecond: Number(second), version: line });
  }
  // The root always exists, so a failure is not mistaken for missing files.
  return statuses.has("/") ? statuses : undefined;
}

type Copy = { folder: string; path: string };

/** Copies each changed `path` to `folder + path`, and removes the outdated copies. Returns the copies that it made. */
export async function copyFiles(changed: Copy[], outdated: Copy[], env: Environment): Promise<Set<string>> {
  const args = [
    ...outdated.flatMap(({ folder, path }) => ["remove", folder, path]),
    ...changed.flatMap(({ folder, path }) => ["copy", folder, path]),
  ];
  if (args.length === 0) return new Set();
  const answer = await runBriefly("sh", ["-c", COPY, "sh", ...args], env, DEADLINE_MILLISECONDS, "/");
  return new Set(answer?.stdout.split("\n"));
}
