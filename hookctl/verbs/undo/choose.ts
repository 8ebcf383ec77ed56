import type { CallRecord, FileChange } from "../../../gate/mod.ts";
import { folderAround } from "../../../lexer/mod.ts";

/**
 * The calls that `undo` may mean when it is given no id, the likeliest first: the latest that destroyed unsaved work,
 * and only then mere edits, lost output, and what went while no call ran. With paths, any change to them will do.
 */
export function byUrgency(calls: CallRecord[], roots: string[], isMeant?: (path: string) => boolean): CallRecord[] {
  // Other worktrees share the journal, and have sessions of their own.
  const isHere = ({ root, files }: CallRecord): boolean =>
    root === roots[0] || !roots.includes(root) || files.some(({ path }) => folderAround(path, roots) === roots[0]);
  const ranked = calls.filter((call) => !isInterruptedUndo(call) && (isMeant || isHere(call))).map((call) => {
    const files = isMeant ? call.files.filter(({ path }) => isMeant(path)) : call.files;
    const isLoss = ({ damage, isOutput }: FileChange): boolean =>
      damage !== undefined && (isMeant !== undefined || !isOutput) && (damage !== "edited" || !call.isEdit);
    const hasLost = files.some(isLoss) ||
      (!isMeant && call.refs.some(({ dropped, rewritten }) => dropped + rewritten > 0));
    const isRemoval = ({ before, after }: FileChange): boolean => before !== null && after === null;
    const rank = hasLost && call.tool !== ""
      ? 0
      : files.some(({ damage }) => damage)
      ? 1
      : isMeant || files.some(isRemoval)
      ? 2
      : 3;
    return { call, rank };
  });
  return ranked.filter(({ rank }) => rank < 3).reverse().sort((a, b) => a.rank - b.rank).map(({ call }) => call);
}

export function isInterruptedUndo({ tool, end }: CallRecord): boolean {
  return tool === "undo" && end === undefined;
}
