import { type FileEffect, isFileEffect, isInside, isKnown, resolvePath } from "../../lexer/mod.ts";
import type { ActiveRule } from "../language/rule.ts";
import type { MatchContext } from "../match/context.ts";
import { Matcher } from "../match/matcher.ts";

const MOST_FILES = 200;
/** A copy of one of git's own files could make a folder look like a repository. */
const NEVER_COPIED = /\/\.git(?:\/|$)|\p{Cc}/u;

/** Files to keep copies of. The copy of `path` is `folder + path`, so no two collide. */
export interface Scratch {
  /** The id of the rule. */
  rule: string;
  folder: string;
  paths: string[];
}

/**
 * The files that an `into` rule collects from a call: those that the call writes anew, and those that it uses and that
 * have a copy already. The call is never pointed at the folder, since any other program may use the original path.
 */
export function scratchOf(rule: ActiveRule, context: MatchContext): Scratch | undefined {
  const { effects, host } = context;
  const folder = resolvePath(rule.folder ?? host.project, rule.rewrite!.into!);
  if (folder === host.project || !isInside(folder, host.project)) return undefined;
  const matcher = new Matcher(context);
  const runsMktemp = effects.some((effect) => effect.kind === "run" && effect.program === "mktemp");
  const isCollected = (effect: FileEffect): boolean => {
    const { path, how, only, remote, ifUnset } = effect;
    if (only || remote || ifUnset || !isKnown(path) || NEVER_COPIED.test(path)) return false;
    // The resolver gives a file from `mktemp` its template as a name.
    if (runsMktemp && path.includes("XXX")) return false;
    if (isInside(path, host.project) || host.temp.includes(path)) return false;
    if (!matcher.fires(rule, effect)) return false;
    if (how !== "replace" && host.stat(folder + path).kind !== "file") return false;
    // A worktree of the project may lie in a temp folder.
    return !host.worktrees.some((worktree) => isInside(path, worktree));
  };
  const paths = new Set<string>();
  for (const effect of effects) {
    if (paths.size < MOST_FILES && isFileEffect(effect) && isCollected(effect)) paths.add(effect.path);
  }
  return paths.size > 0 ? { rule: rule.id, folder, paths: [...paths] } : undefined;
}
