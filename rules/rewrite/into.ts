import {
  dirname,
  type Effect,
  effectsOf,
  type FileEffect,
  isFileEffect,
  isInside,
  isUnreadableCall,
} from "../../lexer/mod.ts";
import type { CallChange } from "../language/events.ts";
import { excerpt } from "../verdict/reason.ts";
import type { Outcome } from "./change.ts";
import { isRelative, pathUses, pathWords } from "./path-uses.ts";
import { Spellings } from "./spellings.ts";
import { type Splice, spliced } from "./splice.ts";
import { creates, type Twins } from "./twins.ts";

const MOST_PATHS_NAMED = 10;
/** A call past these is left alone, which bounds the work. */
const MOST_USES = 1000;
const MOST_CREATED = 200;

/** Points a call at the twins of its paths. It moves all uses of a path or none, so that the call still works. */
export function redirect(twins: Twins): Outcome {
  const { folder, context: { event, effects, host } } = twins;
  const { call, cwd } = event;
  const command = call?.kind === "shell" ? call.command : undefined;
  const uses = pathUses(effects, command).filter(({ path }) => !isInside(path, host.project));
  if (command === undefined) {
    const moved = twins.moved(uses, () => true);
    return moved.length > 0 ? changeTo({ path: folder + moved[0].path }, moved) : {};
  }

  if (uses.length === 0 || uses.length > MOST_USES) return {};
  const isSmall = uses.filter(creates).length <= MOST_CREATED;
  const spellings = new Spellings(command, cwd);
  // After `cd /tmp`, programs look for their files in the real folder.
  const isWrittenOut = (use: FileEffect): boolean =>
    isSmall && !isRelative(use) && spellings.moving(use, folder).length > 0;
  let moved: FileEffect[] = [];
  for (const mayCreate of [isWrittenOut, (): boolean => false]) {
    const all = twins.moved(uses, mayCreate);
    // A relative path goes along with a working folder that moves.
    const entered = all.filter(({ by }) => by?.program === "cd" || by?.program === "pushd");
    const needsChange = (use: FileEffect): boolean =>
      !isRelative(use) || !entered.some(({ path }) => use.by && isInside(use.by.cwd, path));
    moved = all.filter(needsChange);
    if (moved.length === 0) return {};
    const splices = moved.flatMap((use) => spellings.moving(use, folder));
    const text = spliced(command, splices);
    const after = effectsAfter(text);
    const isWhole = after && staysTrue(uses.filter(needsChange), moved, pathUses(after, text), folder);
    if (isWhole && (mayCreate !== isWrittenOut || !isMentionedElsewhere(moved, splices, effects))) {
      return changeTo({ command: text }, moved);
    }
  }
  return { note: `This call was not redirected. Use the real path: ${realPaths(moved)}.` };

  function effectsAfter(text: string): Effect[] | undefined {
    try {
      return effectsOf({ kind: "shell", command: text }, cwd, host);
    } catch (error) {
      if (!isUnreadableCall(error)) throw error;
    }
  }

  function realPaths(some: FileEffect[]): string {
    const paths = [...new Set(some.map(({ path }) => path))];
    const pairs = paths.slice(0, MOST_PATHS_NAMED).map((path) => `${excerpt(path)} is ${excerpt(folder + path, 600)}`);
    return pairs.join("; ") + (paths.length > MOST_PATHS_NAMED ? "; and so on" : "");
  }

  function changeTo(change: CallChange, some: FileEffect[]): Outcome {
    const parents = new Set(some.filter(creates).map(({ path }) => dirname(path)));
    // The call makes some folders itself, and `mkdir` fails on one that is there.
    const own = some.filter(creates).map(({ path }) => path);
    const needed = [...parents].filter((parent) => !own.some((path) => isInside(parent, path)));
    return {
      change,
      note: `Redirected to the project's scratch folder: ${realPaths(some)}. Use the real path from now on.`,
      scratch: { folder, needed: needed.map((parent) => folder + parent) },
    };
  }
}

/** Whether the rewritten call uses the twin of each path that moves, and the path itself only where it stays. */
function staysTrue(before: FileEffect[], moved: FileEffect[], after: FileEffect[], folder: string): boolean {
  const isMoved = new Set(moved);
  const movedPaths = new Set(moved.map(({ path }) => path));
  const staying = before.filter((use) => !isMoved.has(use) && movedPaths.has(use.path));
  const stayingPaths = new Set(staying.map(({ path }) => path));
  const afterPaths = new Set(after.map(({ path }) => path));
  return staying.every(({ path, how }) => how === "remove" || afterPaths.has(path)) &&
    [...movedPaths].every((path) => afterPaths.has(folder + path) && (stayingPaths.has(path) || !afterPaths.has(path)));
}

/** Whether a new file's path also stands inside a longer word, such as a mount or a program in another language. */
function isMentionedElsewhere(moved: FileEffect[], splices: Splice[], effects: Effect[]): boolean {
  const paths = [...new Set(moved.filter(creates).map(({ path }) => path))];
  const names = (text: string, path: string): boolean =>
    text.split(path).some((rest, index, parts) =>
      index > 0 && !/^[\w.-]/.test(rest) && !/[\w.:-]$/.test(parts[index - 1])
    );
  const places = [...new Set(splices.map(({ start }) => start))];
  const explained = effects.filter((effect) => effect.remote || isFileEffect(effect)).map(({ span }) => span?.start);
  return effects.some((effect) =>
    effect.kind === "run" && !effect.chain && !effect.remote &&
    pathWords(effect).some(({ text, span }) =>
      span && paths.some((path) => text !== path && !text.startsWith(`${path}/`) && names(text, path)) &&
      ![places, explained].some((starts) => starts.some((start) => span.start <= start! && start! < span.end))
    )
  );
}
