import type { Rule } from "../../../../rules/mod.ts";

/** Where an instruction file holds. */
export interface Reach {
  layer: "user" | "project" | "local";
  /** The folder that its paths start from: empty, or from the project root with a closing slash. */
  folder: string;
  /** It is loaded only for some of the project's files. */
  isPartial: boolean;
}

/** What drafting knows beyond the instruction itself. */
export interface DraftContext {
  /** The instruction file's name, for reasons. */
  file: string;
  reach: Reach;
  /** The project's files, and its folders with a closing slash. */
  paths: string[];
  /** What "the tests" means, for a file that names no test command itself. */
  testCommand?: string;
}

export interface Draft {
  rule: Rule;
  /** What the rule does, as in "blocks edits to `dist/`". */
  summary: string;
  /** Entries for the client's own `permissions.deny`. */
  permissions: string[];
}

export function idOf(...words: string[]): string {
  return words.join(" ").normalize("NFD").toLowerCase().replace(/\p{M}/gu, "").match(/[a-z0-9]+/g)!.slice(0, 7).join(
    "-",
  );
}

export function listed(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names.map((name) => `\`${name}\``));
}
