import {
  type Change,
  type Host,
  isBeyondAscii,
  listedPath,
  pathsUpFrom,
  relative,
  resolvePath,
} from "../../lexer/mod.ts";

/** Git tries each pathspec on each file, so past this many the whole tree is faster. */
export const MOST_PATHSPECS = 64;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** A line of `git status`. */
export interface StatusEntry {
  code: string;
  /** As git spells it, from the folder that git was asked in. */
  name: string;
  /** As the disk spells it. */
  path: string;
  /** The content filter without which the file cannot be compared with the index. */
  filter?: string;
}

/** What `git config -z` has listed. */
export function settingsIn(output: string): Map<string, string> {
  return new Map(
    output.split("\0").map((entry) => {
      const [name, ...lines] = entry.split("\n");
      return [name, lines.join("\n")];
    }),
  );
}

/** The filters that git would run on a file of the work tree. */
export function filtersIn(settings: Map<string, string>): string[] {
  const commands = [...settings].filter(([key, value]) => value && /^filter\..*\.(?:clean|process)$/s.test(key));
  return [...new Set(commands.map(([key]) => key.slice("filter.".length, key.lastIndexOf("."))))];
}

/** Settings that take the filters' commands away. Git then fails where it needs one that is `required`. */
export function filterOverrides(filters: string[], required: boolean): string[] {
  return filters.flatMap((name) =>
    ["clean=", "process=", `required=${required}`].map((end) => `filter.${name}.${end}`)
  );
}

/** The arguments of a `git status` that covers at least these paths. */
export function statusArguments(
  directory: string,
  paths: (string | undefined)[],
  withUntracked: boolean,
  settings: string[],
  host: Host,
): string[] {
  const own = ["status.relativePaths=true", "core.quotePath=false", "color.status=false"];
  const isWhole = paths.includes(undefined) || paths.length > MOST_PATHSPECS;
  // The index may spell a name otherwise than the disk. Git can ignore case, but only of ASCII letters.
  const pathspecOf = (path: string): string => {
    const names = relative(directory, path).split("/");
    const end = names.findIndex(isBeyondAscii);
    const start = names.slice(0, end === -1 ? undefined : end).join("/");
    return `:(literal${host.ignoresCase(directory) ? ",icase" : ""})${start || "."}`;
  };
  return [
    ...[...own, ...settings].flatMap((setting) => ["-c", setting]),
    "status",
    "--short",
    "--no-branch",
    "--no-renames",
    // A submodule has filters of its own.
    "--ignore-submodules=all",
    ...withUntracked ? ["--untracked-files=normal", "--ignored=matching"] : ["--untracked-files=no"],
    "--",
    ...isWhole ? [] : paths.map((path) => pathspecOf(path!)),
  ];
}

export function parseStatus(directory: string, output: string, host: Host): StatusEntry[] {
  return output.split("\n").filter((line) => line[2] === " ").map((line) => {
    const name = line[3] !== '"' ? line.slice(3) : line.slice(4, -1).replace(
      /\\([0-7]{3}|.)/g,
      (_, escape: string) => escape.length > 1 ? String.fromCharCode(parseInt(escape, 8)) : ESCAPES[escape] ?? escape,
    );
    return { code: line.slice(0, 2), name, path: listedPath(directory, name.split("/").filter(Boolean), host) };
  });
}

/** A look-up of the changes at, below or around a path. */
export function changesByPath(directory: string, entries: StatusEntry[]): (path: string | undefined) => Change[] {
  const all = entries.map((entry) => changeOf(directory, entry));
  const folders = new Map<string, Change>();
  const below = new Map<string, Change[]>();
  for (const change of all) {
    if (change.isFolder) folders.set(change.path, change);
    const around = pathsUpFrom(change.path);
    for (const path of change.alias ? new Set([...around, ...pathsUpFrom(change.alias)]) : around) {
      below.get(path)?.push(change) ?? below.set(path, [change]);
    }
  }
  return (path) => {
    if (path === undefined || path === "/") return all;
    return [...pathsUpFrom(path).slice(1).flatMap((folder) => folders.get(folder) ?? []), ...below.get(path) ?? []];
  };
}

function changeOf(directory: string, { code, name, path, filter }: StatusEntry): Change {
  const spelled = resolvePath(directory, name);
  // What the disk lists in place of a deleted file may be another file.
  const [own, alias] = /^(?:.D|D )$/.test(code) ? [spelled, path] : [path, spelled];
  const paths = own === alias ? { path } : { path: own, alias };
  if (code === "??" || code === "!!") {
    return { ...paths, state: code === "??" ? "untracked" : "ignored", isFolder: name.endsWith("/") };
  }
  if (/U|AA|DD/.test(code)) return { ...paths, state: "conflicted" };
  if (code === " M" && filter !== undefined) return { ...paths, state: "unverified", unstaged: true };
  const state = /^[ D]+$/.test(code) ? "deleted" : code.includes("A") ? "added" : "modified";
  return { ...paths, state, staged: code[0] !== " ", unstaged: code[1] !== " " && code !== "MD" && code !== "AD" };
}
