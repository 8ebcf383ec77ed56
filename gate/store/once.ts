import type { Workspace } from "../host/workspace.ts";
import { attempt, nameFor, removeOlderThan } from "../system/files.ts";

const KEPT_DAYS = 1;
const PATIENCE_MILLISECONDS = 100;
/** One claim in this many clears out the old ones. */
const TIDY_EVERY = 200;

/**
 * Whether `claimant` is the one to act on `subject`. The first to ask is, and stays so. Where that cannot be recorded,
 * the answer is `otherwise`. Its default is true, since logging twice is better than not at all.
 */
export function claim(subject: string, claimant: string, { state }: Workspace, { otherwise = true } = {}): boolean {
  const folder = `${state}/once`;
  const path = `${folder}/${nameFor(subject)}`;
  const create = (): boolean => (Deno.writeTextFileSync(path, claimant, { createNew: true, mode: 0o600 }), true);
  if (!attempt(create) && !attempt(() => (Deno.mkdirSync(folder, { recursive: true, mode: 0o700 }), create()))) {
    // The first may have made the file and not yet written to it.
    const patience = Date.now() + PATIENCE_MILLISECONDS;
    let holder: string | undefined;
    do holder = attempt(() => Deno.readTextFileSync(path)); while (holder === "" && Date.now() < patience);
    return holder ? holder === claimant : otherwise;
  }
  if (Math.random() * TIDY_EVERY < 1) removeOlderThan(folder, KEPT_DAYS);
  return true;
}
