import { derivedFromAll, UNKNOWN, type Value } from "../effects/value.ts";
import type { Token } from "./tokens.ts";

/** What is known of a value in an inline program. Only a string or a path has known text. */
export interface InlineValue extends Value {
  /** The qualified name of a module, or of something in one. */
  name?: string;
  /**
   * `settings` is a table of unknown names and values, `pairs` its entries, and `pieces` a line of one, split at `=`.
   * `entry` is a name in a folder, which stands for its whole path.
   */
  type?: "Path" | "environment" | "settings" | "pairs" | "pieces" | "entry";
  number?: number;
  list?: InlineValue[];
  fields?: Map<string, InlineValue>;
  handle?: Handle;
  routine?: Routine;
  /** Assigns to the variable or member that it was read from. */
  store?: (value: InlineValue) => void;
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

/** A value of which nothing is known. */
export const NOTHING: InlineValue = { text: UNKNOWN };

/** Unknown text that keeps the sources' taints. */
export function madeFrom(sources: Value[]): InlineValue {
  return derivedFromAll(UNKNOWN, sources);
}

export function listOf(list: InlineValue[]): InlineValue {
  return { text: UNKNOWN, list };
}

/** Whether any of the text is known. */
export function isPartlyKnown({ text }: Value): boolean {
  return /[^\0\uFDD0]/.test(text);
}

/** Whether it maps variables' names to their values, like `os.environ`. */
export function isTable({ type }: InlineValue): boolean {
  return type === "environment" || type === "settings";
}

export function either(first: InlineValue, second: InlineValue): InlineValue {
  if (first.text === second.text && isPartlyKnown(first)) return first;
  return { ...madeFrom([first, second]), type: first.type === second.type ? first.type : undefined };
}

/** A slice. A short one, such as `key[:8]`, does not reveal a secret. */
export function sliced(value: InlineValue, bounds: InlineValue[]): InlineValue {
  if (value.list && bounds.every(({ number }) => number !== undefined)) {
    return listOf(value.list.slice(bounds[0]?.number, bounds[1]?.number));
  }
  const isShort = bounds.length > 1 ? Math.abs(bounds[1].number ?? 99) < 20 : (bounds[0]?.number ?? 0) < 0;
  return isShort && !value.file ? NOTHING : madeFrom([value]);
}
