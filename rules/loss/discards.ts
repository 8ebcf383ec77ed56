import { type GitEffect, isInside, isKnown, isReachable, namedBy, visibleTop } from "../../lexer/mod.ts";
import { counted } from "../verdict/reason.ts";
import { type Loss, Losses } from "./loss.ts";
import { PATCHED, type Timeline } from "./timeline.ts";
import { addUntracked, overlapOf, type Sweep } from "./untracked.ts";

/** Past this many branches in one command, git is asked about all branches at once. */
const MOST_BRANCHES = 30;

/** What a git command would throw away. */
export function lossOfDiscard(effect: GitEffect, timeline: Timeline): Loss {
  const { discards } = effect;
  // In a script, an unknown folder is left alone: its author knew which one was meant.
  if (!discards || (effect.chain && !effect.remote && !isReachable(effect))) return false;
  if (discards === "stash") return lostStashes(effect, timeline);
  if (discards === "branch") return lostCommits(effect, timeline);
  const { host } = timeline;
  if (discards !== "worktree") return lostFiles(effect, effect, timeline);
  if (!isReachable(effect)) return undefined;
  if (host.stat(`${effect.directory}/.git`).kind === "missing") return false;
  const takes: GitEffect["takes"] = ["staged", "unstaged", "conflicted", "untracked", "folders", "repositories"];
  return lostFiles(effect, { ...effect, directory: host.realPath(effect.directory), takes }, timeline);
}

function lostFiles(effect: GitEffect, scope: GitEffect, timeline: Timeline): Loss {
  const { host } = timeline;
  const { directory, paths, takes = [] } = scope;
  const changes = timeline.changesAt(effect, scope, effect.discards !== "changes");
  if (!changes) return undefined;
  const losses = new Losses(host);
  const isNamed = namedBy(paths);
  const roots = paths?.filter(({ excludes }) => !excludes).map(({ root }) => root);
  const ignored = new Set(
    takes.includes("ignored") ? [] : changes.filter(({ state }) => state === "ignored").map(({ path }) => path),
  );
  const sweep: Sweep = {
    top: visibleTop(directory, host) ?? directory,
    takes: (path) => isNamed(path) && !ignored.has(path) && !timeline.isGone(path, effect),
    enters: (folder) => takes.includes("folders") && !ignored.has(folder) && !timeline.isGone(folder, effect),
    // The session's own new files are no loss, but only if the command names them. `git clean -fd` does not.
    sparesOwn: paths?.every(({ root, pattern, excludes }) => excludes || pattern || !isInside(directory, root)),
    skipsRepositories: !takes.includes("repositories"),
  };
  for (const change of changes) {
    const { path, state, staged, unstaged } = change;
    if (losses.isFull) break;
    if (state === "untracked" || state === "ignored") {
      if (!takes.includes(state)) continue;
      if (!timeline.spend(roots?.length ?? 0)) return undefined;
      for (const root of roots ?? [path]) {
        const from = overlapOf(path, root);
        if (from) addUntracked(change, from, sweep, timeline, losses);
      }
      continue;
    }
    const isTaken = state === "conflicted"
      ? takes.includes(state)
      : state !== "deleted" && (staged && takes.includes("staged") || unstaged && takes.includes("unstaged"));
    if (isTaken && path === PATCHED) return "the changes that this command brings into the work tree first";
    if (isTaken && !host.journal.authorshipOf(path).isOwn) losses.add(path, state);
  }
  return losses.loss;
}

function lostStashes(effect: GitEffect, timeline: Timeline): Loss {
  const steps = timeline.stepsBefore(effect, effect);
  let count = steps && timeline.host.git.stashes(effect.directory);
  let applied: string | undefined;
  for (const earlier of steps ?? []) {
    const { step, takes, discards, names } = earlier;
    if (step === "stash") {
      const changes = timeline.changesAt(earlier, earlier, takes!.includes("untracked"));
      const isSaved = changes?.some(({ state }) =>
        state !== "ignored" && (state !== "untracked" || takes!.includes(state))
      );
      count = count === undefined || isSaved === undefined ? undefined : count + Number(isSaved);
    } else if (count && (step === "pop" || discards === "stash")) count = names ? count - 1 : 0;
    if (step === "apply" || step === "stash" || discards) applied = step === "apply" ? names![0] : undefined;
  }
  const name = effect.names?.[0];
  if (count === undefined) return undefined;
  if (name === undefined) return count > 0 && counted(count, "stash", "stashes");
  // Applying a stash and then dropping it is `git stash pop`.
  return count > 0 && name !== applied && !(Number(name) >= count) && `stash@{${isKnown(name) ? name : "…"}}`;
}

function lostCommits(effect: GitEffect, timeline: Timeline): Loss {
  const { directory, names = [], target } = effect;
  const { git } = timeline.host;
  const steps = timeline.stepsBefore(effect, effect);
  if (!steps) return undefined;
  if (names.length > MOST_BRANCHES || !names.every(isKnown)) {
    if (target || effect.chain) return false;
    const count = git.soleCommits(directory, "*", []);
    return count === undefined ? undefined : count > 0 && `up to ${counted(count, "unmerged commit")}`;
  }
  if (target !== undefined && !isKnown(target)) return false;

  // Earlier parts of the command may have committed to a branch, pushed or merged it, or moved HEAD.
  const fates = new Map<string, "commit" | "keep">();
  const start = steps.length > 0 ? git.branch(directory) || "HEAD" : "HEAD";
  let head = start;
  const resolved = (name: string): string => name === "HEAD" ? head : name;
  for (const { step, names } of steps) {
    if (step === "switch") head = names![0];
    else if (step === "commit") fates.set(head, step);
    else if (step === "keep") { for (const name of names!) fates.set(resolved(name), step); }
  }
  const doomed = names.map(resolved);
  if (!doomed.every(isKnown) || !isKnown(head)) return undefined;
  const holder = target?.replace(/^(?:HEAD\b|@(?!\{)|(?=@\{))/, () => head || "HEAD");
  const losses = doomed.map((name): Loss => {
    const fate = fates.get(name);
    if (fate) return fate === "commit" && holder !== name && `the commit that this command makes on ${name}`;
    const count = git.soleCommits(directory, name, doomed, holder);
    const branch = name === "HEAD" ? "this branch" : name;
    return count === undefined ? undefined : count > 0 && `${counted(count, "commit")} that only ${branch} holds`;
  });
  return losses.includes(undefined) ? undefined : losses.filter((loss) => loss).join(", ") || false;
}
