// What a call has destroyed, as opposed to moved, committed or stashed.
import { basename, isInside } from "../../lexer/mod.ts";
import { isReplaced, shareOfWordsLost } from "../../rules/mod.ts";
import { type FileState, isFolder, isSame } from "./file-state.ts";
import type { ObjectStore } from "./objects.ts";
import type { CallRecord, Damage, RefChange } from "./records.ts";
import { commitOf, type RunGit } from "./repositories.ts";

export const LARGEST_COMPARED = 1 << 20;

export function isLoss(damage: Damage | undefined): boolean {
  return damage === "removed" || damage === "replaced";
}

/**
 * How much of `before` is missing in `after`. Nothing if all of it is still there, as after an append or a reformat.
 */
export async function damageOf(
  before: FileState,
  after: FileState | null,
  store: ObjectStore,
): Promise<Damage | undefined> {
  if (isFolder(before)) return undefined;
  if (!after || isFolder(after)) return "removed";
  if (isSame({ ...before, mode: after.mode }, after)) return undefined;
  const isSmall = before.size <= LARGEST_COMPARED && after.size <= LARGEST_COMPARED;
  const [old, now] = isSmall ? [await store.get(before.hash), await store.get(after.hash)] : [];
  // A database changes all the time, so of binary and large files only a shrinking counts.
  if (!old || !now || old.includes(0)) return after.size < before.size / 2 ? "replaced" : "edited";
  const share = shareOfWordsLost(new TextDecoder().decode(old), new TextDecoder().decode(now));
  return isReplaced(share) ? "replaced" : share > 0 ? "edited" : undefined;
}

/**
 * Corrects the damage of a call's changes by what became of the content: it may live on at another path, in a new
 * commit or in a stash. `isClean` says whether a path is now as git has it.
 */
export async function settleDamage(
  call: CallRecord,
  isClean: (path: string) => boolean,
  store: ObjectStore,
  git: RunGit,
): Promise<void> {
  const changed = call.files.filter(({ before, after }) => before && !isFolder(before) && before.hash !== after?.hash);
  if (changed.length === 0) return;
  const kept = new Set(call.files.flatMap(({ after }) => after?.hash ?? []));
  const [committed, stashed] = [new Set<string>(), new Set<string>()];
  for (const { repository, before, after } of call.refs) {
    const objects = await git(repository, [
      "rev-list",
      "--ignore-missing",
      "--objects",
      ...tipsOf(after),
      "--not",
      ...tipsOf(before),
      "--",
    ]);
    const paths = stashesGone({ before: after, after: before }).length > 0 ? stashed : committed;
    for (const [, id, name] of objects?.matchAll(/^(\w+) (.+)/gm) ?? []) {
      kept.add(id);
      // Git may have converted line endings, which changes the id.
      paths.add(`${repository}/${name}`);
    }
  }
  const created = new Map(call.files.filter(({ isNew }) => isNew).map(({ path, after }) => [basename(path), after]));
  for (const change of changed) {
    const { path, before, after, damage } = change;
    // It may have been moved, and edited in its new place.
    const namesake = damage === "removed" && !kept.has(before!.hash!) && created.get(basename(path));
    if (namesake && namesake.hash && !isLoss(await damageOf(before!, namesake, store))) change.isUsers = undefined;
    if (kept.has(before!.hash!) || stashed.has(path)) change.damage = undefined;
    // A file that is back at its committed state has lost all its unsaved work, however little of the file that was.
    else if (after && change.wasUnsaved && isClean(path) && !committed.has(path)) change.damage = "replaced";
    if (damage === "removed" && call.moves?.some((moved) => isInside(path, moved))) change.isUsers = undefined;
  }
}

/** How many commits the change has left unreferenced. One whose author date a new commit has too was rewritten. */
export async function droppedBy(
  { repository, before, after }: Omit<RefChange, "dropped" | "rewritten">,
  git: RunGit,
): Promise<Pick<RefChange, "dropped" | "rewritten">> {
  const datesOf = async (tips: string[], others: string[]): Promise<string[]> => {
    const args = [
      "rev-list",
      "--ignore-missing",
      "--no-merges",
      "--format=date %at %ae",
      ...tips,
      "--not",
      ...others,
      "--",
    ];
    return tips.length > 0 ? (await git(repository, args))?.match(/^date .*/gm) ?? [] : [];
  };
  const [old, now] = [tipsOf(before, false), tipsOf(after, false)];
  const gone = await datesOf(old.filter((id) => !now.includes(id)), [...now, "--remotes"]);
  const made = Map.groupBy(gone.length > 0 ? await datesOf(now.filter((id) => !old.includes(id)), old) : [], String);
  const rewritten = gone.filter((date) => made.get(date)?.pop()).length;
  return { dropped: gone.length - rewritten, rewritten };
}

/** The stashes that a change has taken away. */
export function stashesGone({ before, after }: Pick<RefChange, "before" | "after">): string[] {
  return Object.keys(before.targets).filter((name) => name.startsWith("stash:") && !(name in after.targets));
}

function tipsOf(refs: RefChange["before"], withStashes = true): string[] {
  const names = Object.keys(refs.targets).filter((name) => withStashes || !name.startsWith("stash:"));
  return [...new Set([commitOf(refs), ...names.map((name) => refs.targets[name])])].filter(Boolean);
}
