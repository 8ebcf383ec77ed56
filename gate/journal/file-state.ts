import { attempt } from "../system/files.ts";

/** What is at a path. */
export interface FileState {
  /** As `lstat` gives it, with the file's type. */
  mode: number;
  size: number;
  /** Git's id for the content, or for a link's target. Absent for a folder, and for a file that could not be saved. */
  hash?: string;
  /** Changes whenever the file does. Empty if the file was so fresh that a second write might not show. */
  stamp: string;
  /** When it last changed, in milliseconds since the epoch. A whole second stands for any time within that second. */
  time: number;
}

/** The file system's clock lags the system's by up to this. */
export const TICK_MILLISECONDS = 12;

export function isFolder(file: FileState | null | undefined): boolean {
  return ((file?.mode ?? 0) & 0o170000) === 0o040000;
}

export function isLink(file: FileState | null | undefined): boolean {
  return ((file?.mode ?? 0) & 0o170000) === 0o120000;
}

/** What is at a path, without its content: one `lstat`. Sockets, pipes and devices count as nothing. */
export function stateOf(path: string): FileState | null {
  const info = attempt(() => Deno.lstatSync(path));
  if (!info || !(info.isFile || info.isSymlink || info.isDirectory)) return null;
  const [written, changed] = [info.mtime!.getTime(), (info.ctime ?? info.mtime)!.getTime()];
  // A program can set the time of writing to anything. It cannot set the other, but Deno gives that in whole seconds.
  const time = written >= changed && written <= latestOf(changed) ? written : changed;
  if (info.isDirectory) return { mode: info.mode!, size: 0, stamp: "folder", time };
  return {
    mode: info.mode!,
    size: info.size,
    stamp: isFresh(changed) ? "" : `${written} ${changed} ${info.ino}`,
    time,
  };
}

/** The last moment that a file's time may stand for. */
export function latestOf(time: number): number {
  return time % 1000 === 0 ? time + 999 : time;
}

/** Whether a change made now could get the same time. */
export function isFresh(time: number): boolean {
  const now = Date.now();
  return now > time - TICK_MILLISECONDS && now < latestOf(time) + TICK_MILLISECONDS;
}

/** Whether a file has surely not been touched between two looks. */
export function isUntouched(before: FileState | null, now: FileState | null): boolean {
  if (!before || !now) return before === now;
  return before.stamp !== "" && before.stamp === now.stamp && before.size === now.size && before.mode === now.mode;
}

/** Whether two states hold the same. Of a file that was not saved, only its size and time can tell. */
export function isSame(one: FileState | null, other: FileState | null): boolean {
  if (!one || !other || one.mode !== other.mode) return one === other;
  if (one.hash && other.hash) return one.hash === other.hash;
  return isFolder(one) || (one.size === other.size && one.time === other.time);
}
