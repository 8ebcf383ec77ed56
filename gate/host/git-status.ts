import { type Change, pathsUpFrom, relative, resolvePath } from "../../lexer/mod.ts";

/** Git tries each pathspec on each file, so past this many the whole tree is faster. */
const MOST_PATHSPECS = 64;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** A `git status` that runs none of the filters among these settings; nothing if one cannot be switched off. */
export function statusArguments(
  directory: string,
  paths: (string | undefined)[],
  withUntracked: boolean,
  settings: string[],
): string[] | undefined {
  const filters = settings.filter((name) => name.startsWith("filter."));
  if (filters.some((name) => name.includes("="))) return undefined;
  const own = ["status.relativePaths=true", "core.quotePath=false", "color.status=false"];
  const isWhole = paths.includes(undefined) || paths.length > MOST_PATHSPECS;
  return [
    // An empty value is no command, and `false` for `required`.
    ...[...own, ...filters.map((name) => `${name}=`)].flatMap((setting) => ["-c", setting]),
    "--literal-pathspecs",
    "status",
    "--short",
    "--no-branch",
    "--no-renames",
    // A submodule has filters of its own.
    "--ignore-submodules=all",
    ...withUntracked ? ["--untracked-files=normal", "--ignored=matching"] : ["--untracked-files=no"],
    "--",
    ...isWhole ? [] : paths.map((path) => relative(directory, path!) || "."),
  ];
}

/** Reads the output of that command, and returns a look-up of the changes at, below or around a path. */
export function changesByPath(directory: string, output: string): (path: string | undefined) => Change[] {
  const all = output.split("\n").filter((line) => line[2] === " ").map((line) => changeOf(directory, line));
  const folders = new Map<string, Change>();
  const below = new Map<string, Change[]>();
  for (const change of all) {
    if (change.isFolder) folders.set(change.path, change);
    for (const path of pathsUpFrom(change.path)) below.get(path)?.push(change) ?? below.set(path, [change]);
  }
  return (path) => {
    if (path === undefined || path === "/") return all;
    return [...pathsUpFrom(path).slice(1).flatMap((folder) => folders.get(folder) ?? []), ...below.get(path) ?? []];
  };
}

function changeOf(directory: string, line: string): Change {
  const code = line.slice(0, 2);
  const name = line[3] !== '"' ? line.slice(3) : line.slice(4, -1).replace(
    /\\([0-7]{3}|.)/g,
    (_, escape: string) => escape.length > 1 ? String.fromCharCode(parseInt(escape, 8)) : ESCAPES[escape] ?? escape,
  );
  const path = resolvePath(directory, name);
  if (code === "??" || code === "!!") {
    return { path, state: code === "??" ? "untracked" : "ignored", isFolder: name.endsWith("/") };
  }
  if (/U|AA|DD/.test(code)) return { path, state: "conflicted" };
  const state = /^[ D]+$/.test(code) ? "deleted" : code.includes("A") ? "added" : "modified";
  return { path, state, staged: code[0] !== " ", unstaged: code[1] !== " " && code !== "MD" && code !== "AD" };
}
