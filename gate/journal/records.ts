// What the journal keeps on disk. A change to these shapes needs a new folder in `journalFolder`, and a migration.
import { isObject } from "../../lexer/mod.ts";
import type { HookEvent } from "../../rules/mod.ts";
import { realFolder, type Workspace } from "../host/workspace.ts";
import { attempt, nameFor, writeAtomically } from "../system/files.ts";
import { within } from "../system/spawn.ts";
import type { FileState } from "./file-state.ts";

/** A path whose present state git could not bring back. */
export interface Entry {
  /** `null` is a tracked file that has been deleted. */
  file: FileState | null;
  /** Its line in git's index, as `mode id`, where that differs from HEAD. */
  staged?: string;
  /** The agent session that made all of this work. Without one it is the user's. */
  owner?: string;
  /** The session that wrote all of the present content, over the user's. */
  rewrittenBy?: string;
  /** It looks like output, so its loss is not worth a notice. */
  isOutput?: boolean;
}

/** Where HEAD, the branches, the tags and the stashes of a work tree point. */
export interface Refs {
  /** Changes whenever they do. */
  stamp: string;
  /** A branch's full name, or a commit where HEAD is detached. */
  head: string;
  /** By full name. A stash is called `stash:ID message`. */
  targets: Record<string, string>;
}

/** The copy of a `.git` folder. */
export interface History {
  /** That of the refs when it was taken. */
  stamp: string;
  /** The object that lists its files, as `Snapshot.entries` does. Absent if the folder is too large. */
  listing?: string;
}

export interface Repository {
  /** Absent for a worktree or a submodule, whose `.git` is a file. */
  history?: History;
  refs: Refs;
  /** Changes whenever git's index does. */
  indexStamp: string;
  submodules: string[];
  /** The files that git has been told not to look at, with their ids in the index. */
  hidden: Record<string, string>;
  /** The names of its content filters, and a text that changes whenever its settings do. */
  filters: string[];
  settingsStamp: string;
}

/** The latest snapshot of a project. */
export interface Snapshot {
  time: number;
  entries: Record<string, Entry>;
  /** By top folder. */
  repositories: Record<string, Repository>;
  /** When each of the project's folders was last listed, and in which turn. */
  listed: Record<string, { time: number; turn?: string; isWorktree?: boolean }>;
  /** The folders that were not looked into, each with the cause. */
  skipped: Record<string, "output" | "too many files" | "unreadable">;
  /**
   * The user's work that a call has changed, stashed or moved, by path, with the id of its content. It stays the user's
   * when it returns.
   */
  displaced: Record<string, string>;
  /** The session that created each path or stash, and by {@link contentKeyOf} all the work in a stash. */
  creators: Record<string, string>;
  /** The calls that it closed. A process that is killed may leave their open records behind. */
  closed: string[];
}

/** How much of a file's unsaved content a call destroyed. `edited` is a small part of it. */
export type Damage = "removed" | "replaced" | "edited";

export interface FileChange {
  path: string;
  /** Absent if the path was as git has it, or, where git has nothing, did not exist. */
  before?: FileState | null;
  after: FileState | null;
  /** What `Entry.staged` was. */
  staged?: string;
  /** Nothing was there, as far as is known. */
  isNew?: boolean;
  /** Git did not have what was there. */
  wasUnsaved?: boolean;
  damage?: Damage;
  /** What was there was not the session's own work. */
  isUsers?: boolean;
  isOutput?: boolean;
}

export interface RefChange {
  repository: string;
  before: Omit<Refs, "stamp">;
  after: Omit<Refs, "stamp">;
  /** How many commits and stashes no ref reaches any more, apart from those that were `rewritten`. */
  dropped: number;
  /** How many of those were stashes of nothing but the session's own work. */
  ownStashes?: number;
  /** How many commits were amended or rebased. */
  rewritten: number;
}

/** A call that may change files. It is open until a snapshot has been taken after its end. */
export interface CallRecord {
  id: string;
  session?: string;
  turn?: string;
  subagent?: string;
  tool: string;
  /** Its command, path or input. That may hold secrets, so it is {@link veiled}. */
  subject?: string;
  isShell?: boolean;
  /** The project's folder that it ran in. */
  root: string;
  start: number;
  /** Absent while it runs, and for a call whose end was never reported. */
  end?: number;
  /** When it really began, which may be long after `start` if the user was asked. Set with a reported end. */
  began?: number;
  /** It can change only the files in `seen`. */
  isExact?: boolean;
  /** The files that were looked at as it began, and those that were found changed as it ended. */
  seen?: Record<string, { before?: FileState | null; after?: FileState | null }>;
  /** The repositories whose refs or index had changed as it ended. */
  changedRepositories?: string[];
  /** The paths at or below which it is known to write, and those that it is known to move. */
  touched?: string[];
  moves?: string[];
  isBackground?: boolean;
  /** It only edits parts of files. */
  isEdit?: boolean;
  wasAsked?: boolean;
  files: FileChange[];
  refs: RefChange[];
  /** The commit that each work tree was at, by top folder. */
  commits: Record<string, string>;
}

/** The same for the events before and after one call. */
export function callIdOf(event: HookEvent, input = event.input): string {
  return nameFor(JSON.stringify([event.session, event.callId ?? input])).replace("-", "").slice(0, 8);
}

export function contentKeyOf(stash: string): string {
  return `work in ${stash}`;
}

export function newId(): string {
  return Math.random().toString(36).slice(2, 10);
}

/** A text in a form that no search finds. */
export function veiled(text: string): string {
  // `btoa` takes a millisecond to load.
  return new TextEncoder().encode(encodeURIComponent(text.toWellFormed())).toBase64();
}

export function unveiled(text = ""): string {
  return attempt(() => decodeURIComponent(new TextDecoder().decode(Uint8Array.fromBase64(text)))) ?? "";
}

export function emptySnapshot(): Snapshot {
  return { time: 0, entries: {}, repositories: {}, listed: {}, skipped: {}, displaced: {}, creators: {}, closed: [] };
}

/** The folder of all projects' journals, in format version 1. */
export function journalFolder({ state }: Workspace): string {
  return `${state}/journal/v1`;
}

/** One project's records. All its worktrees share them. A record that cannot be read counts as absent. */
export class Records {
  constructor(readonly folder: string) {}

  static of(workspace: Workspace): Records {
    const project = workspace.mainCheckout ?? realFolder(workspace.project, workspace);
    return new Records(`${journalFolder(workspace)}/projects/${nameFor(project)}`);
  }

  snapshot(): Snapshot {
    const snapshot = read<Snapshot>(`${this.folder}/snapshot.json`);
    const isWhole = Object.entries(emptySnapshot()).every(([key, empty]) =>
      typeof (snapshot?.[key as keyof Snapshot] ?? undefined) === typeof empty
    );
    return isWhole ? snapshot! : emptySnapshot();
  }

  saveSnapshot(snapshot: Snapshot): void {
    writeAtomically(`${this.folder}/snapshot.json`, JSON.stringify(snapshot), 0o600);
  }

  call(kind: "open" | "closed", id: string): CallRecord | undefined {
    const record = read<CallRecord>(`${this.folder}/${kind}/${id}.json`);
    const isWhole = [record?.files, record?.refs].every((list) => Array.isArray(list) && list.every(isObject));
    return isWhole && record!.id === id ? record : undefined;
  }

  /** The oldest first. */
  calls(kind: "open" | "closed"): CallRecord[] {
    return this.ids(kind).flatMap((id) => this.call(kind, id) ?? []).sort((a, b) => a.start - b.start);
  }

  ids(kind: "open" | "closed"): string[] {
    const names = attempt(() => [...Deno.readDirSync(`${this.folder}/${kind}`)].map(({ name }) => name)) ?? [];
    return names.filter((name) => name.endsWith(".json")).map((name) => name.slice(0, -".json".length));
  }

  save(kind: "open" | "closed", record: CallRecord): void {
    writeAtomically(`${this.folder}/${kind}/${record.id}.json`, JSON.stringify(record), 0o600);
  }

  /** Keeps an open call for `undo`, if it has changed anything. Calls without an id of the client's may share ours. */
  close(call: CallRecord): void {
    if (call.files.length + call.refs.length === 0) return;
    const other = this.call("closed", call.id);
    if (other && other.start !== call.start) this.save("closed", { ...other, id: newId() });
    this.save("closed", { ...call, seen: undefined, touched: undefined, moves: undefined });
  }

  remove(kind: "open" | "closed", id: string): void {
    attempt(() => Deno.removeSync(`${this.folder}/${kind}/${id}.json`));
  }

  /** Runs `work` while no other process changes the snapshot. It throws if the lock is not free by the deadline. */
  async locked<Result>(deadline: number, work: () => Promise<Result>): Promise<Result> {
    Deno.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const file = Deno.openSync(`${this.folder}/lock`, { write: true, create: true, mode: 0o600 });
    // Waiting needs a thread and a timer, which a free lock is spared.
    const lock = file.tryLockSync(true) ? undefined : file.lock(true);
    if (lock && !await within(lock.then(() => true), deadline - Date.now())) {
      lock.finally(() => file.close()).catch(() => {});
      throw new Error("another session is taking a snapshot");
    }
    try {
      return await work();
    } finally {
      file.close();
    }
  }
}

function read<Value>(path: string): Value | undefined {
  return attempt(() => JSON.parse(Deno.readTextFileSync(path)));
}
