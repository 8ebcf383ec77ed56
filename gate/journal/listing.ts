import { basename, dirname, folderAround } from "../../lexer/mod.ts";
import { isDependencyOrCache, isOutput, isPartOfEnvironment, looksCompiled, marksOutput } from "../../rules/mod.ts";
import { attempt } from "../system/files.ts";
import { type FileState, isFolder, stateOf } from "./file-state.ts";
import type { Entry, Repository, Snapshot } from "./records.ts";
import { type RunGit, statusOf, type Tracked } from "./repositories.ts";

/** Each path costs a stat at every snapshot. */
const MOST_PATHS = 50_000;
/** For one output folder. */
const MOST_IN_OUTPUT = 500;

export interface Unsaved extends Partial<Tracked> {
  isOutput?: boolean;
}

/** A folder that is to be walked. */
interface Visit {
  folder: string;
  isOutput: boolean;
  /** Git ignores it, or there is no git to ask. */
  isIgnored: boolean;
  /** How many more entries may be listed. Folders that share this object share the limit. */
  budget: { left: number };
}

/** Finds the paths that git could not bring back. */
export class Listing {
  readonly paths = new Map<string, Unsaved>();
  readonly repositories: Record<string, Repository> = {};
  readonly skipped: Snapshot["skipped"] = {};
  readonly #budget = { left: MOST_PATHS };
  readonly #visits: Visit[] = [];
  /** The nested repositories that wait to be listed, and all that have been met. */
  readonly #nested: string[] = [];
  readonly #met = new Set<string>();
  #listed: string[] = [];

  /** `roots` are all of the project's folders, which are listed one by one and so left out of each other. */
  constructor(readonly roots: string[], readonly known: Snapshot, readonly git: RunGit, readonly deadline: number) {}

  async list(roots: string[]): Promise<void> {
    this.#listed = roots;
    for (let tops = roots; tops.length > 0; tops = this.#nested.splice(0)) {
      await Promise.all(tops.map((top) => this.#listTree(top)));
      // Breadth first, so that one huge folder of data does not crowd out the rest.
      for (const visit of this.#visits) this.#walk(visit);
      this.#visits.length = 0;
    }
  }

  /** What git lacks of the state of a path. Nothing if it has that very state. */
  unsavedAt(path: string, file: FileState | null): Unsaved | undefined {
    const unsaved = this.paths.get(path);
    if (unsaved) return file || unsaved.committed !== undefined ? unsaved : undefined;
    const folder = folderAmong(this.skipped, path);
    if (!folder && this.#listed.includes(folderAround(path, this.roots)!)) return undefined;
    // Git was not asked about it, so it stays as it was known, and a file there counts as unsaved.
    const entry: Entry | undefined = this.known.entries[path];
    if (!file) return entry?.file === null ? { committed: "unknown", staged: entry.staged } : undefined;
    return { staged: entry?.staged, isOutput: entry?.isOutput || this.skipped[folder!] === "output" || undefined };
  }

  /** Whether the last snapshot would have shown an unsaved file at a path. */
  wasListed(path: string): boolean {
    const { listed, repositories, skipped } = this.known;
    const top = folderAround(path, this.roots) ?? "";
    // Where git has begun or ceased to answer, files appear that no call has made.
    return top in listed && top in repositories === top in this.repositories && !folderAmong(skipped, path);
  }

  async #listTree(top: string): Promise<void> {
    const status = stateOf(`${top}/.git`) ? await statusOf(top, this.known.repositories[top], this.git) : undefined;
    if (!status) {
      // Without git's help, every file is unsaved.
      if (Date.now() < this.deadline) {
        this.#visits.push({ folder: top, isOutput: false, isIgnored: true, budget: this.#budget });
      } else this.skipped[top] = "too many files";
      return;
    }
    this.repositories[top] = status.repository;
    // A worktree's `.git` is the file that ties it to its repository.
    if (!isFolder(stateOf(`${top}/.git`))) this.paths.set(`${top}/.git`, {});
    // These tie a worktree to the repository, and go when it is removed.
    for (const { name } of attempt(() => [...Deno.readDirSync(`${top}/.git/worktrees`)]) ?? []) {
      for (const file of ["", "/HEAD", "/gitdir", "/commondir"]) {
        this.paths.set(`${top}/.git/worktrees/${name}${file}`, {});
      }
    }
    for (const [path, tracked] of status.tracked) this.paths.set(path, tracked);
    for (const { path, isIgnored, isDirectory } of status.others) {
      this.#add(path, isDirectory, { folder: top, isOutput: false, isIgnored, budget: this.#budget });
    }
    for (const folder of status.repository.submodules) if (stateOf(`${folder}/.git`)) this.#addRepository(folder);
  }

  #add(path: string, isDirectory: boolean, around: Visit): void {
    const name = basename(path);
    if (this.roots.includes(path) || name === ".git") return;
    // A folder that git does not ignore may only have the name of a cache.
    const isCache = isDependencyOrCache(name) && (around.isIgnored || !isDirectory || name === "node_modules");
    if (isCache || (around.isOutput && !isDirectory && looksCompiled(name))) {
      if (isDirectory) this.skipped[path] = "output";
      return;
    }
    const isLikelyOutput = around.isIgnored ? isOutput(name) : isDependencyOrCache(name);
    this.paths.set(path, { ...this.paths.get(path), isOutput: around.isOutput || isLikelyOutput || undefined });
    if (!isDirectory) return;
    // An ignored `build` or `out` may still hold notes or results, so what is not compiled is saved, if there is
    // little.
    const budget = isLikelyOutput && !around.isOutput ? { left: MOST_IN_OUTPUT } : around.budget;
    this.#visits.push({
      folder: path,
      isOutput: around.isOutput || isLikelyOutput,
      isIgnored: around.isIgnored,
      budget,
    });
  }

  #walk(visit: Visit): void {
    const { folder, budget } = visit;
    const hasRoom = budget.left > 0 && Date.now() < this.deadline;
    const entries = hasRoom ? attempt(() => [...Deno.readDirSync(folder)]) : undefined;
    if (!entries || entries.length > budget.left) {
      this.skipped[folder] = visit.isOutput ? "output" : hasRoom && !entries ? "unreadable" : "too many files";
      return;
    }
    const names = entries.map(({ name }) => name);
    const isRoot = this.roots.includes(folder);
    if (names.includes(".git") && !isRoot && !this.#met.has(folder)) return this.#addRepository(folder);
    budget.left -= entries.length;
    const isEnvironment = names.includes("pyvenv.cfg");
    if (!isRoot && !isEnvironment && !visit.isOutput && names.some(marksOutput)) {
      visit = { ...visit, isOutput: true, budget: { left: MOST_IN_OUTPUT } };
    }
    for (const { name, isDirectory } of entries) {
      const path = `${folder}/${name}`;
      if (isEnvironment && isPartOfEnvironment(name) && isDirectory) this.skipped[path] = "output";
      else this.#add(path, isDirectory, visit);
    }
  }

  #addRepository(top: string): void {
    this.#met.add(top);
    this.#nested.push(top);
    // Whoever owns these made the repository, and its commits.
    for (const path of [`${top}/.git`, `${top}/.git/logs/HEAD`]) this.paths.set(path, {});
  }
}

/** The one of these folders that a path lies in. It takes time by the path's depth, however many folders there are. */
export function folderAmong(folders: Record<string, unknown>, path: string): string | undefined {
  for (let folder = dirname(path); folder !== "/"; folder = dirname(folder)) if (folder in folders) return folder;
}
