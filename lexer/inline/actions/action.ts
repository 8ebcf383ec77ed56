import type { Invocation } from "../../programs/program.ts";
import type { Datum } from "../datum.ts";
import type { Interpreter } from "../interpreter.ts";
import { fileActions } from "./files.ts";
import { pathActions } from "./paths.ts";
import { processActions } from "./processes.ts";
import { textActions } from "./text.ts";

/** One call of a library's function. */
export interface Site {
  interpreter: Interpreter;
  /** It reports effects from the program's current folder. */
  call: Invocation;
  /** The arguments by position, a method's receiver first, without a function at the end. */
  args: Datum[];
  first: Datum;
  second: Datum;
  /** The function that is handed over. */
  callback: Datum;
  /** The arguments by name. */
  fields?: Map<string, Datum>;
  /** An argument by name, or a field of a table of options. */
  option(name: string): Datum | undefined;
}

export type Action = keyof (typeof fileActions & typeof pathActions & typeof processActions & typeof textActions);

/** What functions do, whatever each language calls them. */
export function perform(action: Action, site: Site): Datum | void {
  const families: Partial<Record<Action, (site: Site) => Datum | void>>[] = [
    textActions,
    pathActions,
    fileActions,
    processActions,
  ];
  return families.find((family) => action in family)![action]!(site);
}

/** Whether an option is given, and is not written as false. */
export function isOn(option: Datum | undefined): boolean {
  return !!option && !/^(?:false|none|nil|null)$/i.test(option.name ?? "") && option.number !== 0;
}
