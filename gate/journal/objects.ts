import type { SnapshotSettings } from "../../rules/mod.ts";
import { attempt, writeAtomically } from "../system/files.ts";
import { type FileState, isFolder, isLink, stateOf } from "./file-state.ts";

export const MEGABYTE = 1 << 20;
/** Large files that no call is known to touch may fill only this share of the store. */
export const BULK_SHARE = 0.75;
/** Past this share, earlier versions of files are pruned. */
export const FULL_SHARE = 0.7;
export const DAY_MILLISECONDS = 24 * 3600 * 1000;
const SPOT_CHECKS = 10;
const LARGEST_SPOT_CHECKED = 64 << 10;

/**
 * The content of files, once each, by git's id for it. That id tells without reading whether git has the content too.
 * Every bit is stored inverted, so that a search through ~/.claude shows no line of a saved secret.
 */
export class ObjectStore {
  #usage?: number;
  #added = 0;
  #hasPruned = false;
  /** What this process has stored, which no record may name yet. */
  readonly fresh = new Set<string>();

  constructor(readonly folder: string, readonly settings: Required<SnapshotSettings>) {}

  get capacity(): number {
    return this.settings.storeMegabytes * MEGABYTE;
  }

  /** The bytes in the store. Processes that save at once may miss each other's, until the next pruning counts. */
  get usage(): number {
    return (this.#usage ??= Number(attempt(() => Deno.readTextFileSync(`${this.folder}/usage`))) || 0) + this.#added;
  }

  set usage(bytes: number) {
    [this.#usage, this.#added] = [bytes, 0];
    attempt(() => writeAtomically(`${this.folder}/usage`, String(bytes), 0o600));
  }

  /** Records how much has been added. */
  flush(): void {
    this.#usage = undefined;
    if (this.#added > 0) this.usage = Number(this.usage);
  }

  /** Prunes once a day, when the store has grown nearly full, or to make room for this many bytes. */
  async prune(wanted = 0): Promise<void> {
    const mark = `${this.folder}/pruned`;
    const age = Date.now() - (attempt(() => Deno.statSync(mark).mtime!.getTime()) ?? 0);
    const hasFilled = (): boolean =>
      this.usage > this.capacity * FULL_SHARE &&
      !(this.usage <= Number(attempt(() => Deno.readTextFileSync(mark))) * 1.05);
    const isDue = wanted > 0 || age > Math.min(1, this.settings.days) * DAY_MILLISECONDS || hasFilled();
    if (this.#hasPruned || !isDue || !stateOf(this.folder)) return;
    this.#hasPruned = true;
    this.usage = await (await import("./prune.ts")).prune(this, wanted);
    attempt(() => writeAtomically(mark, String(this.usage), 0o600));
  }

  pathOf(hash: string): string {
    return `${this.folder}/objects/${hash.slice(0, 2)}/${hash.slice(2)}`;
  }

  /** The state with its content saved. It has no `hash` if the file is too large, unreadable, or finds no room. */
  async saved(path: string, file: FileState | null, isAtRisk = true): Promise<FileState | null> {
    if (!file || isFolder(file) || file.size > this.settings.fileMegabytes * MEGABYTE) return file;
    const limit = this.capacity * (isAtRisk || file.size < MEGABYTE ? 1 : BULK_SHARE);
    if (isAtRisk && this.usage + file.size > limit) await this.prune(file.size);
    const bytes = this.usage + file.size > limit
      ? undefined
      : attempt(() => isLink(file) ? new TextEncoder().encode(Deno.readLinkSync(path)) : Deno.readFileSync(path));
    return bytes ? { ...file, size: bytes.length, hash: await this.put(bytes) } : file;
  }

  /** Stores bytes, which it changes, and returns their id. Nothing if the disk is full. */
  async put(bytes: Uint8Array): Promise<string | undefined> {
    const hash = await blobId(bytes);
    const path = this.pathOf(hash);
    invert(bytes);
    this.fresh.add(hash);
    return attempt(() => {
      // Writing again is as quick as comparing, mends a damaged copy, and tells pruning that it is in use.
      const isNew = !this.has(hash, bytes.length);
      writeAtomically(path, bytes, 0o600);
      if (isNew) this.#added += bytes.length;
      return hash;
    });
  }

  has(hash: string, size: number): boolean {
    return attempt(() => Deno.lstatSync(this.pathOf(hash)).size) === size;
  }

  /** Whether a few of these copies, picked at random, are sound. Checking all would double the cost of a snapshot. */
  async passesSpotCheck(files: FileState[]): Promise<boolean> {
    const first = Math.floor(Math.random() * Math.max(0, files.length - SPOT_CHECKS + 1));
    const picked = files.slice(first, first + SPOT_CHECKS);
    const small = picked.find(({ size }) => size > 0 && size < LARGEST_SPOT_CHECKED);
    return picked.every(({ hash, size }) => this.has(hash!, size)) && (!small || !!await this.get(small.hash));
  }

  /** The content with this id. Nothing if it has been pruned or damaged. */
  async get(hash: string | undefined): Promise<Uint8Array | undefined> {
    const bytes = hash ? attempt(() => invert(Deno.readFileSync(this.pathOf(hash)))) : undefined;
    return bytes && await blobId(bytes) === hash ? bytes : undefined;
  }
}

async function blobId(bytes: Uint8Array): Promise<string> {
  const header = new TextEncoder().encode(`blob ${bytes.length}\0`);
  const whole = new Uint8Array(header.length + bytes.length);
  whole.set(header);
  whole.set(bytes, header.length);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-1", whole));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function invert(bytes: Uint8Array): Uint8Array {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  for (let at = 0; at < words.length; at++) words[at] = ~words[at];
  for (let at = words.length << 2; at < bytes.length; at++) bytes[at] = ~bytes[at];
  return bytes;
}
