import { folderAround } from "../../lexer/mod.ts";
import { damageOf, isLoss, LARGEST_COMPARED } from "./damage.ts";
import { type FileState, isSame, isUntouched, stateOf } from "./file-state.ts";
import type { Journal } from "./journal.ts";
import type { CallRecord } from "./records.ts";
import { stampsOf } from "./repositories.ts";

/**
 * Notes in a call's open record what became of the saved files. That takes one stat for each, and no git. Returns
 * whether the call may have destroyed work, which a snapshot must then tell. Without `times`, the call goes on in the
 * background.
 */
export async function endCall(
  call: CallRecord,
  times: Required<Pick<CallRecord, "began" | "end">> | undefined,
  journal: Journal,
): Promise<boolean> {
  const { records, store, roots } = journal;
  const seen = call.seen ??= {};
  let mayHaveDestroyed = false;
  const compare = async (
    path: string,
    before: FileState | null,
    now: FileState | null,
    isOwn: boolean,
  ): Promise<void> => {
    // A large file is not compared, and the next snapshot copies it if it is to be kept.
    const isSmall = now !== null && now.size <= LARGEST_COMPARED;
    const after = isSmall ? await store.saved(path, now, false) : now;
    if (call.isExact || !isSame(before, after)) seen[path] = { ...seen[path], after };
    if (before && !isOwn) mayHaveDestroyed ||= isLoss(await damageOf(before, after, store));
  };

  if (call.isExact) {
    for (const [path, { before = null }] of Object.entries(seen)) await compare(path, before, stateOf(path), false);
  } else {
    const snapshot = records.snapshot();
    const folders = [...roots, ...journal.vanishedSince(snapshot)];
    for (const [path, { file, owner, isOutput }] of Object.entries(snapshot.entries)) {
      const now = folderAround(path, folders) ? stateOf(path) : file;
      if (now !== file && !isUntouched(file, now)) {
        await compare(path, file, now, !!isOutput || (!!owner && owner === call.session));
      }
    }
    call.changedRepositories = Object.entries(snapshot.repositories).flatMap(([top, { refs, indexStamp }]) => {
      if (!folderAround(top, roots)) return [];
      const stamps = stampsOf(top);
      mayHaveDestroyed ||= stamps.refs !== refs.stamp;
      return stamps.refs !== refs.stamp || stamps.index !== indexStamp ? top : [];
    });
  }
  if (times) records.save("open", { ...call, ...times });
  store.flush();
  return mayHaveDestroyed;
}
