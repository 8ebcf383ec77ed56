import { memoize } from "../runtime/memoize.ts";
import { familyOf } from "./families.ts";
import { entryOf } from "./lookup.ts";
import type { Program } from "./program.ts";

export interface FoundProgram {
  /** The usual name first. */
  names: string[];
  program?: Program;
}

/** The program that a command word names, whatever its folder or version. */
export const findProgram: (word: string) => FoundProgram = memoize((word) => {
  // zsh spells the path of a program `=name`.
  const name = word.slice(word.lastIndexOf("/") + 1).replace(/^=(?=\w)/, "");
  const entry = named(name) ?? (name.length > 64 ? undefined : named(name.replace(/-?\d[\d.]*$|\.exe$/, "")));
  return { names: entry?.names.includes(name) ? entry.names : [...entry?.names ?? [], name], program: entry?.program };
});

function named(name: string): FoundProgram | undefined {
  const family = familyOf(name);
  return family && entryOf(family, name);
}
