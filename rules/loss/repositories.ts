import { type Host, memoizeWeakly, remembered, resolvePath } from "../../lexer/mod.ts";

export function holdsRepository(folder: string, host: Host): boolean {
  const { kind } = host.stat(`${folder}/.git`);
  return kind === "directory" || kind === "file";
}

const knownSubmodules = memoizeWeakly((_: Host) => new Map<string, string[]>());

/** The checked-out submodules, of which `git status` says nothing. */
export function submodulesOf(top: string, host: Host): string[] {
  return remembered(knownSubmodules(host), top, () => {
    const lines = host.readText(`${top}/.gitmodules`, 1 << 16)?.matchAll(/^[ \t]*path ?= ?(.+)/gm) ?? [];
    return Array.from(lines, ([, path]) => resolvePath(top, path.trim())).filter((path) => holdsRepository(path, host));
  });
}
