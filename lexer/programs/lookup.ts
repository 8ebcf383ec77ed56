import { memoizeWeakly } from "../runtime/memoize.ts";
import type { Program, Programs } from "./program.ts";

export interface Entry {
  names: string[];
  program: Program;
}

/** Only the keys that list synonyms need an index. */
const synonymKeys = memoizeWeakly((table: Programs) => Object.keys(table).filter((key) => key.includes("|")));

export function entryOf(table: Programs, name: string): Entry | undefined {
  if (name.includes("|")) return undefined;
  if (Object.hasOwn(table, name)) return { names: [name], program: table[name] };
  for (const key of synonymKeys(table)) {
    const names = key.includes(name) && key.split("|");
    if (names && names.includes(name)) return { names, program: table[key] };
  }
}

/** The same programs, each marked as changing no file that it does not report. */
export function transparent(table: Programs): Programs {
  return withDefaults({ isTransparent: true }, table);
}

/** The same programs, each with these settings unless it has its own. */
export function withDefaults(settings: Program, table: Programs): Programs {
  return Object.fromEntries(Object.entries(table).map(([name, program]) => [name, { ...settings, ...program }]));
}
