import { dirname } from "../../lexer/mod.ts";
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
  const holder = firstWritten(`${folder}/${nameFor(subject)}`, claimant);
  if (Math.random() * TIDY_EVERY < 1 && holder === claimant) removeOlderThan(folder, KEPT_DAYS);
  return holder ? holder === claimant : otherwise;
}

/** Writes a file unless another process was first, and returns what it then holds. */
export function firstWritten(path: string, text: string): string | undefined {
  const create = (): boolean => (Deno.writeTextFileSync(path, text, { createNew: true, mode: 0o600 }), true);
  const withFolder = (): boolean => (Deno.mkdirSync(dirname(path), { recursive: true, mode: 0o700 }), create());
  if (attempt(create) || attempt(withFolder)) return text;
  // The first may have made the file and not yet written to it.
  const patience = Date.now() + PATIENCE_MILLISECONDS;
  let held: string | undefined;
  do held = attempt(() => Deno.readTextFileSync(path)); while (held === "" && Date.now() < patience);
  return held;
}
