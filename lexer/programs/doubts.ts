import type { Flag } from "../effects/effect.ts";
import type { Value } from "../effects/value.ts";
import { entryOf } from "./lookup.ts";
import { findProgram } from "./mod.ts";
import type { Program } from "./program.ts";

/** Flags that take no separate value in any common program. */
const USUAL_SWITCH =
  /^--?(?:quiet|silent|verbose|debug|yes|force|all|recursive|global|offline|json|no-(?:color|pager|cache))$/;
export const SCRIPT = /\.(?:sh|py|rb|pl|php|[cm]?[jt]s)$/;

/** Whether an unlisted flag may take a value in a program whose table lists the short flags that do. */
export function mayTakeValue({ names: [name], maybeValue }: Flag): boolean {
  return !maybeValue && name.length > 2 && !USUAL_SWITCH.test(name);
}

/**
 * Whether the word after an unlisted flag is worth judging as the flag's value too. It is not where the words already
 * make a plain command, so that `sudo -E git rm x` is never read as `rm x`.
 */
export function mayBeValue(flag: Flag, [{ text }, next, third]: Value[], level: Program): boolean {
  const [name] = flag.names;
  if (USUAL_SWITCH.test(name)) return false;
  const subcommand = level.subcommands && entryOf(level.subcommands, text);
  if (subcommand) {
    const isPlain = /^(?:run|help)$/.test(text) || takesAsData(subcommand.program, next);
    return name.length > 2 && !name.startsWith("--no-") && !isPlain;
  }
  if (level.optionsEndAt === undefined) return !!level.subcommands || !(level.abbreviates || level.isTransparent);
  // In `timeout --foreground 5 git rm x`, the command starts one word later.
  if (level.optionsEndAt > 1 && next && takesAsData(findProgram(next.text).program, third)) return false;
  const { program } = findProgram(text);
  return name.length === 2 ? !program && !SCRIPT.test(text) : !takesAsData(program, next);
}

/** Whether the word after a program is its subcommand, or just something to print or read. */
function takesAsData({ subcommands, isTransparent }: Program = {}, word: Value | undefined): boolean {
  return !!isTransparent || (!!subcommands && !!word && !!entryOf(subcommands, word.text));
}
