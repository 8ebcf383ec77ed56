import { stateOf } from "./file-state.ts";
import type { Journal } from "./journal.ts";
import { Listing } from "./listing.ts";
import { MEGABYTE } from "./objects.ts";
import type { Snapshot } from "./records.ts";
import { gitUntil } from "./repositories.ts";

export interface Gaps {
  /** The unsaved files that a snapshot takes, and their size. */
  files: number;
  bytes: number;
  tooLarge: string[];
  /** The `.git` folders that the last snapshot found too large. */
  histories: string[];
  skipped: Snapshot["skipped"];
}

/** What a snapshot of the project would take now, and what it would leave out. Nothing is saved. */
export async function gapsIn(journal: Journal, deadline: number): Promise<Gaps> {
  const { roots, records, store, workspace } = journal;
  const listing = new Listing(roots, records.snapshot(), gitUntil(deadline, workspace.env), deadline);
  await listing.list(roots.filter((root) => !journal.holdsHome(root)));
  const histories = Object.entries(listing.repositories).flatMap(([top, { history }]) =>
    history && !history.listing ? `${top}/.git` : []
  );
  const gaps: Gaps = { files: 0, bytes: 0, tooLarge: [], histories, skipped: listing.skipped };
  for (const path of listing.paths.keys()) {
    const size = stateOf(path)?.size ?? 0;
    if (size > store.settings.fileMegabytes * MEGABYTE) gaps.tooLarge.push(path);
    else if (size > 0) [gaps.files, gaps.bytes] = [gaps.files + 1, gaps.bytes + size];
  }
  return gaps;
}
