// Git can bring back committed work only while `.git` is there, so that is copied too. It is looked at only when the
// refs have changed, since a stat of each of its files would be too much for every call.
import { attempt } from "../system/files.ts";
import { Capture } from "./capture.ts";
import { type FileState, isFolder, stateOf } from "./file-state.ts";
import { MEGABYTE, type ObjectStore } from "./objects.ts";
import type { Entry, History } from "./records.ts";

const MOST_FILES = 10_000;
/** The index is made again from HEAD, and Git LFS has a server. */
const LEFT_OUT = /^\/(?:index|lfs)$|\.lock$/;

/** Brings the copy of a `.git` folder up to date. It may be as large as one file. */
export async function copyHistory(
  top: string,
  stamp: string,
  known: History | undefined,
  store: ObjectStore,
  deadline: number,
): Promise<History> {
  const capture = new Capture(await filesOf(known, store), [top], store);
  await capture.lookAtKnown();
  if (!lookAtAll(`${top}/.git`, capture, store.settings.fileMegabytes * MEGABYTE)) return { stamp };
  await capture.save([], () => false, deadline);
  const files = [...capture.states].filter(([, file]) => file?.hash || isFolder(file));
  const listing = JSON.stringify(Object.fromEntries(files.map(([path, file]) => [path, { file }])));
  // Without the stamp, the next snapshot goes on from here.
  return { stamp: Date.now() < deadline ? stamp : "", listing: await store.put(new TextEncoder().encode(listing)) };
}

export async function filesOf(history: History | undefined, store: ObjectStore): Promise<Record<string, Entry>> {
  const bytes = await store.get(history?.listing);
  return bytes ? JSON.parse(new TextDecoder().decode(bytes)) : {};
}

/** The copied files that are no longer there. */
export async function missingFrom(history: History | undefined, store: ObjectStore): Promise<[string, FileState][]> {
  const files = Object.entries(await filesOf(history, store));
  return files.filter(([path]) => !stateOf(path)).map(([path, { file }]) => [path, file!]);
}

/** False if the folder holds too much. */
function lookAtAll(top: string, capture: Capture, bytesLeft: number): boolean {
  const paths = [top];
  for (const path of paths) {
    capture.lookAt([path]);
    const file = capture.states.get(path);
    bytesLeft -= file?.size ?? 0;
    if (bytesLeft < 0 || paths.length > MOST_FILES) return false;
    for (const { name } of isFolder(file) ? attempt(() => [...Deno.readDirSync(path)]) ?? [] : []) {
      if (!LEFT_OUT.test(`${path.slice(top.length)}/${name}`)) paths.push(`${path}/${name}`);
    }
  }
  return true;
}
