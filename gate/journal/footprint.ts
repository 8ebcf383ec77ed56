import { type Effect, folderAround, type Host, isKnown, type ToolCall } from "../../lexer/mod.ts";
import { realPathOf } from "../../rules/mod.ts";

/** Past this many files, one look at the whole project is quicker than one at each. */
const MOST_EXACT = 200;

/** What a call may do to the project's files. */
export interface Footprint {
  /** The real paths at or below which it is known to write or delete. */
  touched: string[];
  /** Those files are all that it can change. */
  isExact: boolean;
  moves: string[];
  isBackground: boolean;
  isEdit: boolean;
}

/** Nothing for a call that is known to change no file of the project. */
export function footprintOf(call: ToolCall, effects: Effect[], roots: string[], host: Host): Footprint | undefined {
  const touched = new Set<string>();
  const moves: string[] = [];
  let isExact = call.kind === "other" ? !call.mayWrite : call.kind !== "mcp";
  for (const effect of effects) {
    if (effect.kind === "git" || (effect.kind === "run" && effect.isOpaque && !effect.remote)) isExact = false;
    if ((effect.kind !== "write" && effect.kind !== "delete") || effect.remote || effect.ifUnset) continue;
    const path = realPathOf(effect, host);
    if (!isKnown(path) || effect.recursive || effect.only) isExact = false;
    if (!isKnown(path) || !folderAround(path, roots)) continue;
    touched.add(path);
    if (effect.how === "move") moves.push(path);
  }
  if (isExact && touched.size === 0) return undefined;
  return {
    touched: [...touched],
    isExact: isExact && touched.size <= MOST_EXACT,
    moves,
    isBackground: effects.some((effect) => effect.kind === "run" && effect.background),
    isEdit: call.kind === "files" && call.operations.every(({ how }) => how === "edit"),
  };
}
