import { derivedFromAll, UNKNOWN, type Value } from "../effects/value.ts";
import type { Token } from "./tokens.ts";

/** What is known of a value in an inline program. Only a string or a path has known text. */
export interface Datum extends Value {
  /** The qualified name of a module, or of something in one. */
  name?: string;
  /**
   * `settings` is a table of unknown names and values, `pairs` its entries, and `pieces` a line of one, split at `=`.
   * `entry` is a name in a folder, which stands for its whole path.
   */
  type?: "Path" | "environment" | "settings" | "pairs" | "pieces" | "entry";
  number?: number;
  list?: Datum[];
  fields?: Map<string, Datum>;
  handle?: Handle;
  routine?: Routine;
  /** Assigns to the variable or member that it was read from. */
  store?: (value: Datum) => void;
  /** It stands for its elements in the list around it. */
  spreads?: boolean;
}

/** A file that is open for writing. */
export interface Handle {
  path: Value;
  how: "replace" | "append" | "edit";
}

/** A function or block. */
export interface Routine {
  parameters: Token[];
  body: Token[];
  /** What it assigns to is its own, without a declaration. */
  hasOwnScope?: boolean;
  running?: boolean;
}

export const NOTHING: Datum = { text: UNKNOWN };

/** Unknown text that holds what the sources hold. */
export function madeFrom(sources: Value[]): Datum {
  return derivedFromAll(UNKNOWN, sources);
}

export function listOf(list: Datum[]): Datum {
  return { text: UNKNOWN, list };
}

/** Whether any of the text is known. */
export function saysSomething({ text }: Value): boolean {
  return /[^\0\uFDD0]/.test(text);
}

/** Whether going over it gives only the names of variables, in Python. */
export function isTable({ type }: Datum): boolean {
  return type === "environment" || type === "settings";
}

/** One value or the other. */
export function either(first: Datum, second: Datum): Datum {
  if (first.text === second.text && saysSomething(first)) return first;
  return { ...madeFrom([first, second]), type: first.type === second.type ? first.type : undefined };
}

/** A part of a text. A short one is how people show a secret without giving it away. */
export function sliced(datum: Datum, bounds: Datum[]): Datum {
  if (datum.list && bounds.every(({ number }) => number !== undefined)) {
    return listOf(datum.list.slice(bounds[0]?.number, bounds[1]?.number));
  }
  const isShort = bounds.length > 1 ? Math.abs(bounds[1].number ?? 99) < 20 : (bounds[0]?.number ?? 0) < 0;
  return isShort && !datum.file ? NOTHING : madeFrom([datum]);
}
