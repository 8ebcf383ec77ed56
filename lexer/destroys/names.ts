import {
  isCheap,
  isCheapArea,
  isCheapKind,
  isDestroyingVerb,
  isLasting,
  isListed,
  isOtherVerb,
  isStrongVerb,
  oneOf,
  partsOf,
} from "./words.ts";

/** No operation has a longer name. */
export const LONGEST_NAME = 120;

const endsObject = oneOf("by from for in of with on at to if and or");
const isFiller = oneOf("all a an the many multiple batch bulk permanent permanently force resource resources v1 v2 v3");

/**
 * Reads the name of an operation: a command's subcommands, a tool's name or a mutation's. If its first verb destroys
 * something that is not cheap, it returns the name's words up to there, in lower case. `area` names who offers it.
 */
export function destroyingName(name: string[], area: string[] = []): string | undefined {
  const words = name.flatMap((word) => word.slice(0, LONGEST_NAME).split(":")).map(partsOf);
  for (const [index, parts] of words.entries()) {
    for (const [at, part] of parts.entries()) {
      // At the end of a longer word it is a noun: `record-set`. In `find_and_delete`, both verbs count.
      const isVerb = isOtherVerb(part) && (at === 0 || at < parts.length - 1);
      if (isVerb && (part === "drag" || !parts.includes("and"))) return undefined;
      if (!isDestroyingVerb(part)) continue;
      const before = [...words.slice(0, index).flat(), ...parts.slice(0, at)];
      const isDestroyed = destroys(part, before, parts.slice(at + 1), words[index + 1] ?? [], area);
      return isDestroyed ? words.slice(0, index + 1).flat().join(" ") : undefined;
    }
  }
}

/** The verb's object follows it in its own word, or else stands before it, or else is the `next` word. */
function destroys(verb: string, before: string[], after: string[], next: string[], area: string[]): boolean {
  // To remove a thing from another leaves both.
  if (verb === "remove" && after.includes("from")) return false;
  const end = after.findIndex(endsObject);
  const [object, group] = [end === -1 ? after : after.slice(0, end), before].map((parts) =>
    parts.filter((part) => !isFiller(part))
  );
  if ([...group, ...object].some(isCheapKind)) return false;
  // `volume delete cache` names a volume, and `cache delete users` a part of a cache.
  const noun = object.at(-1) ?? group.at(-1);
  // To terminate an app is to stop it.
  if (isLasting(noun)) return verb !== "terminate" || noun !== "app";
  if (isCheap(noun) || object.some(isCheap) || isCheapArea(group[0]) || area.some(isCheapArea)) return false;
  if (object.length === 0 && isLasting(next.at(-1))) return true;
  // After a group in the plural, such as `widgets`, the next word is a member's name.
  if (object.length === 0 && isCheap(next.at(-1)) && !/[^s]s$/.test(noun ?? "")) return false;
  if (isStrongVerb(verb) && verb !== "rm") return true;
  if ((verb !== "remove" && verb !== "rm") || object.length > 0 || isListed(group.at(-1))) return false;
  // `remove NAME` is how a package goes, unlike `cluster remove NAME` or a bare `remove`.
  return verb === "rm" || group.length > 0 || next.length === 0;
}
