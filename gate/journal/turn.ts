// Which files the agent's own calls have changed in one turn.
import { folderAround } from "../../lexer/mod.ts";
import { type HookEvent, isGuard, type SnapshotSettings } from "../../rules/mod.ts";
import type { Workspace } from "../host/workspace.ts";
import { type FileState, isFolder, isSame } from "./file-state.ts";
import { Journal, SNAPSHOT_MILLISECONDS } from "./journal.ts";
import { folderAmong } from "./listing.ts";
import { callIdOf, type CallRecord, type FileChange, type RefChange } from "./records.ts";
import { commitOf, gitUntil, type RunGit } from "./repositories.ts";

/** They go on a command line. */
const MOST_KNOWN_COMMITS = 1000;

/** Times in milliseconds since the epoch, as far as they have been seen. */
export interface Turn {
  /** When the user's prompt came. */
  start?: number;
  stop?: number;
  /** A subagent may go on working after the agent has stopped. That work belongs to the next turn. */
  previousStop?: number;
  /** One of its calls could not be recorded. */
  hasGap?: boolean;
}

/** The real paths, or nothing if the journal cannot tell. It throws if the journal is locked or cannot be written. */
export async function changedInTurn(
  turn: Turn,
  event: HookEvent,
  workspace: Workspace,
  settings: SnapshotSettings,
): Promise<string[] | undefined> {
  const journal = new Journal(workspace, settings);
  const { records, roots } = journal;
  if (turn.hasGap || journal.holdsHome(roots[0])) return undefined;
  const deadline = Date.now() + SNAPSHOT_MILLISECONDS;
  const notBegun = isGuard(event.name) && event.callId !== undefined ? callIdOf(event) : undefined;
  const callsOf = (kind: "open" | "closed"): CallRecord[] =>
    records.calls(kind).filter((call) => call.id !== notBegun && belongsTo(turn, event, call));
  // What a call did is known only from the snapshot after it.
  if (callsOf("open").length > 0) await records.locked(deadline, () => journal.update({ deadline, cwd: event.cwd }));
  const calls = [...callsOf("open"), ...callsOf("closed")].sort((a, b) => a.start - b.start);

  const git = gitUntil(deadline, workspace.env);
  const changes = new Map<string, FileChange>();
  const named = new Set<string>();
  const committed: string[] = [];
  for (const call of calls) {
    for (const change of call.files) {
      changes.set(change.path, { ...changes.get(change.path) ?? change, after: change.after });
      if (call.isExact) named.add(change.path);
    }
    const seen = new Set(call.files.map(({ path }) => path));
    for (const change of call.refs) {
      committed.push(...(await committedBy(call, change, git)).filter((path) => !seen.has(path)));
    }
  }
  const changed = [...changes.values()].filter(isNetChange).filter(({ path, isOutput }) => named.has(path) || !isOutput)
    .map(({ path }) => path);
  // What a test run or a build leaves in ignored files is no change to the project.
  const ignored = await ignoredAround(changed.filter((path) => !named.has(path)), roots, git);
  const isWork = (path: string): boolean => named.has(path) || !(path in ignored || folderAmong(ignored, path));
  return Date.now() < deadline ? [...new Set([...changed.filter(isWork), ...committed])] : undefined;
}

function belongsTo({ start = 0, previousStop }: Turn, event: HookEvent, call: CallRecord): boolean {
  if (call.session !== event.session) return false;
  if (event.name === "SubagentStop" && event.subagent) return call.subagent === event.subagent;
  if (call.subagent && previousStop) return call.start >= previousStop;
  return call.start >= start && (call.turn ?? event.turn) === (event.turn ?? call.turn);
}

/** False for a file that was only staged or committed, was put back as it was, or came and went. */
function isNetChange({ before, after, isNew }: FileChange): boolean {
  const first: FileState | null | undefined = isNew ? null : before;
  return !isFolder(after ?? first) && (first === undefined || !isSame(first, after));
}

/**
 * A file that one call both changes and commits is never seen unsaved. Commits that it only fetched or checked out are
 * old.
 */
async function committedBy(
  { start }: CallRecord,
  { repository, before, after }: RefChange,
  git: RunGit,
): Promise<string[]> {
  const [from, to] = [commitOf(before), commitOf(after)];
  if (to === "" || to === from) return [];
  const names = async (...args: string[]): Promise<string[]> => {
    const listed = await git(repository, [args[0], "--name-only", "--no-renames", "-z", ...args.slice(1), "--"]);
    if (listed === undefined) throw new Error("git gave no answer");
    return listed.split("\0").filter(Boolean);
  };
  const known = [...new Set([from, ...Object.values(before.targets)])].filter(Boolean).slice(0, MOST_KNOWN_COMMITS);
  const since = `--max-age=${Math.floor(start / 1000)}`;
  const made = await names("log", "--format=", "--no-show-signature", "--ignore-missing", since, to, "--not", ...known);
  // An amended or rebased commit is new, but most of what it holds is not.
  const differing = new Set(from && made.length > 0 ? await names("diff-tree", "-r", from, to) : made);
  return made.filter((name) => differing.has(name)).map((name) => `${repository}/${name}`);
}

/** What git ignores in the folders that hold these paths. */
async function ignoredAround(paths: string[], roots: string[], git: RunGit): Promise<Record<string, true>> {
  const ignored: Record<string, true> = {};
  for (const root of new Set(paths.flatMap((path) => folderAround(path, roots) ?? []))) {
    const listed = await git(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
    for (const name of listed?.split("\0").filter(Boolean) ?? []) ignored[`${root}/${name.replace(/\/$/, "")}`] = true;
  }
  return ignored;
}
