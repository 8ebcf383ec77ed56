import { type FileEffect, isKnown, textOnDisk } from "../../lexer/mod.ts";
import { isAfterCall } from "../language/events.ts";
import { listOf, type OneOrMore, type TextPattern } from "../language/rule.ts";
import { matchesIn } from "./additions.ts";
import type { MatchContext } from "./context.ts";
import { resultOf } from "./texts-made.ts";

/** Whether what the patterns match in a file differs after a write or a delete, apart from white space. */
export function altersMatch(patterns: OneOrMore<TextPattern>, effect: FileEffect, context: MatchContext): boolean {
  const { kind, how, path, content, replaces = "", hunks, remote, recursive, only } = effect;
  if (how === "create" || how === "attributes") return false;
  const partsOf = (text: string): string =>
    listOf(patterns).flatMap((pattern) => matchesIn(pattern, text)).sort().join("\0").replace(/\s/g, "");
  const isOnDisk = !remote && !recursive && !only && !isAfterCall(context.event.name);
  const before = isOnDisk ? textOnDisk(path, context.host) : undefined;
  const after = resultOf(effect, context);
  if (before !== undefined && isKnown(after)) return partsOf(before) !== partsOf(after);

  // A patch's context may name the key whose value it changes.
  if (hunks) return hunks.some(({ before, after }) => partsOf(before.join("\n")) !== partsOf(after.join("\n")));
  const keepsRest = how === "edit" || how === "append" ||
    (kind === "write" && !isKnown(after) && isFiltered(path, context));
  const old = keepsRest ? replaces : before;
  return old === undefined || partsOf(old) !== partsOf(content?.text ?? "");
}

/** Whether the call works on the file's own text, as in `jq … a.json > tmp && mv tmp a.json`. */
function isFiltered(path: string, { effects }: MatchContext): boolean {
  return effects.some((each) => each.kind === "read" && each.path === path && each.by?.program !== "cp");
}
