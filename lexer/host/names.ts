// One file may have several spellings: macOS takes an accent as one character or as two, and most of its disks ignore
// case.
import { memoizeWeakly } from "../runtime/memoize.ts";
import { basename, dirname, resolvePath } from "../text/paths.ts";
import type { DirectoryEntry, Host } from "./host.ts";

/** Whether a text may have another Unicode normal form. */
export function isBeyondAscii(text: string): boolean {
  return /[^\0-\x7f]/.test(text);
}

export function nfc(text: string): string {
  return isBeyondAscii(text) ? text.normalize() : text;
}

/** The form in which a disk that ignores case compares names. A part of a text folds as it does in the whole. */
export function foldCase(text: string): string {
  return isBeyondAscii(text) ? text.normalize().toLowerCase().replaceAll("ς", "σ") : text.toLowerCase();
}

const namesByFold = memoizeWeakly((entries: DirectoryEntry[]) =>
  Map.groupBy(entries.map(({ name }) => name), foldCase)
);

/** The path that these names lead to from a folder, each spelled as the disk lists it. An exact match comes first. */
export function listedPath(folder: string, names: string[], host: Host): string {
  const ignoresCase = names.length > 0 && host.ignoresCase(folder);
  return names.reduce((path, name) => {
    const entries = ignoresCase || isBeyondAscii(name) ? host.list(path) : undefined;
    const alike = entries && namesByFold(entries).get(foldCase(name));
    const listed = alike?.includes(name) ? name : alike?.find((each) => ignoresCase || nfc(each) === nfc(name));
    return resolvePath(path, listed ?? name);
  }, folder);
}

/** Like `realPath`, but a symlink at the end is not followed. */
export function realEntry(path: string, host: Host): string {
  const [folder, name] = [host.realPath(dirname(path)), basename(path)];
  const [written, listed] = [resolvePath(folder, name), listedPath(folder, [name], host)];
  // On Linux, the other form of an accent is another file.
  if (listed !== written) return host.ignoresCase(folder) || host.stat(written).kind !== "missing" ? listed : written;
  // The project's own name stands in a folder that cannot be listed.
  const real = host.ignoresCase(written) ? host.realPath(written) : written;
  return foldCase(real) === foldCase(written) ? real : written;
}
