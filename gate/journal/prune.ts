import { attempt, removeOlderThan } from "../system/files.ts";
import { filesOf } from "./history.ts";
import { DAY_MILLISECONDS, FULL_SHARE, type ObjectStore } from "./objects.ts";
import { type CallRecord, Records } from "./records.ts";

/** Another process may have stored an object and not yet written the record that names it. */
const GRACE_MILLISECONDS = 600_000;
/** Pruning a full store goes down to this share of it, so that it is not due again at once. */
const TARGET_SHARE = 0.6;

/**
 * Drops the records that are past their age, and the content that no record names. If the store is still too full,
 * earlier versions go, the largest and oldest first. The copy of a file as it is now always stays. Returns the bytes
 * that are left.
 */
export async function prune(store: ObjectStore, wanted: number): Promise<number> {
  const { days } = store.settings;
  const now = Date.now();
  const [current, past] = [new Set<string | undefined>(store.fresh), new Set<string | undefined>()];
  for (const folder of pathsIn(`${store.folder}/projects`)) {
    const records = new Records(folder);
    // A project that has not been worked in for that long loses its snapshot too.
    for (const each of [`${folder}/closed`, `${folder}/open`, folder]) removeOlderThan(each, days, "lock");
    const { entries, repositories } = records.snapshot();
    const histories = Object.values(repositories).map(({ history }) => history);
    for (const history of histories) current.add(history?.listing);
    for (const files of [entries, ...await Promise.all(histories.map((history) => filesOf(history, store)))]) {
      for (const { file } of Object.values(files)) current.add(file?.hash);
    }
    for (const call of records.calls("open")) for (const hash of hashesIn(call)) current.add(hash);
    for (const call of records.calls("closed")) for (const hash of hashesIn(call)) past.add(hash);
  }

  let usage = 0;
  const spare: { path: string; size: number; weight: number }[] = [];
  for (const path of pathsIn(`${store.folder}/objects`).flatMap(pathsIn)) {
    const hash = path.slice(-41).replace("/", "");
    const { size = 0, mtime } = attempt(() => Deno.lstatSync(path)) ?? {};
    const age = now - (mtime?.getTime() ?? now);
    const isUnused = !current.has(hash) && !past.has(hash) && age > GRACE_MILLISECONDS;
    if (isUnused) attempt(() => Deno.removeSync(path));
    else usage += size;
    if (!isUnused && !current.has(hash)) spare.push({ path, size, weight: size * (age + DAY_MILLISECONDS / 24) });
  }
  const target = usage + wanted > store.capacity * FULL_SHARE ? store.capacity * TARGET_SHARE - wanted : Infinity;
  for (const { path, size } of spare.sort((a, b) => b.weight - a.weight)) {
    if (usage > target && attempt(() => (Deno.removeSync(path), true))) usage -= size;
  }
  return usage;
}

function hashesIn({ files, seen = {} }: CallRecord): (string | undefined)[] {
  return [...files, ...Object.values(seen)].flatMap(({ before, after }) => [before?.hash, after?.hash]);
}

function pathsIn(folder: string): string[] {
  return attempt(() => [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`)) ?? [];
}
