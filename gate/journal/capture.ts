import { folderAround } from "../../lexer/mod.ts";
import { type FileState, isFolder, isSame, isUntouched, stateOf } from "./file-state.ts";
import { folderAmong } from "./listing.ts";
import { MEGABYTE, type ObjectStore } from "./objects.ts";
import type { Entry } from "./records.ts";

/** A server's log grows all the time, and would be copied again before every call. */
const LARGEST_OUTPUT = 2 * MEGABYTE;

/** The present state of a project's unsaved files. One that has not changed costs a stat, and the others are copied. */
export class Capture {
  readonly states = new Map<string, FileState | null>();
  #isStoreSound = true;

  /** `known` is the last snapshot. Paths outside the `roots` are left alone. */
  constructor(readonly known: Record<string, Entry>, readonly roots: string[], readonly store: ObjectStore) {}

  async lookAtKnown(): Promise<void> {
    const saved = Object.values(this.known).flatMap(({ file }) => file?.hash ? file : []);
    this.#isStoreSound = await this.store.passesSpotCheck(saved);
    this.lookAt(Object.keys(this.known));
  }

  lookAt(paths: string[]): void {
    for (const path of paths) {
      if (this.states.has(path) || !folderAround(path, this.roots)) continue;
      const [before, now] = [this.known[path]?.file, stateOf(path)];
      this.states.set(path, before && this.#isStoreSound && isUntouched(before, now) ? before : now);
    }
  }

  /** Copies what has no copy yet, while time lasts: first all at or below the `touched` paths, then the smallest. */
  async save(touched: string[], isOutput: (path: string) => boolean, deadline: number): Promise<void> {
    const { states, store } = this;
    const atRisk = Object.fromEntries(touched.map((path) => [path, true]));
    const pending: { path: string; file: FileState; isAtRisk: boolean }[] = [];
    for (const [path, file] of states) {
      if (!file || isFolder(file)) continue;
      const isAtRisk = touched.length > 0 && (path in atRisk || !!folderAmong(atRisk, path));
      if (file.hash && (!isAtRisk || store.has(file.hash, file.size))) continue;
      if (isAtRisk || file.size <= LARGEST_OUTPUT || !isOutput(path)) pending.push({ path, file, isAtRisk });
    }
    pending.sort((a, b) => Number(b.isAtRisk) - Number(a.isAtRisk) || a.file.size - b.file.size);
    for (const { path, file, isAtRisk } of pending) {
      const saved = Date.now() < deadline ? await store.saved(path, file, isAtRisk) : undefined;
      const before = this.known[path]?.file;
      if (saved?.hash) states.set(path, saved);
      // Another session's call may have removed it just now, and then its last copy must not be forgotten.
      else if (before?.hash && isSame(before, file)) states.set(path, { ...before, stamp: "" });
    }
  }
}
