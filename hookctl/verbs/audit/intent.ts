import type { Condition, Example } from "../../../rules/mod.ts";
import type { Usual } from "./grammar/usual.ts";

export type PathAccess = "edit" | "delete" | "read" | "commit";

/** A call that everyday words name, such as "force-push", with the condition that finds it. */
export interface Operation {
  name: string;
  /** How a note speaks of it. */
  summary: string;
  when: Condition;
  stops: Example[];
  passes: Example[];
  /** There are other ways to do it, which the condition does not see. */
  partial?: boolean;
}

/** What an instruction forbids. Paths and commands are as it writes them. */
export type Target =
  | { kind: "path"; access: PathAccess; path: string }
  | { kind: "command"; command: string }
  | { kind: "operation"; operation: Operation };

export interface Ban {
  kind: "ban";
  action: "deny" | "ask";
  targets: Target[];
  /** The command to use in their place. */
  instead?: string;
  /** Only doing it directly is forbidden, and the project's scripts may. */
  byHand?: boolean;
}

/** Commands to run after an edit, or before the agent finishes. */
export interface Chore {
  kind: "chore";
  moment: "edit" | "stop";
  commands: string[];
  /** The edits that call for it; all, when empty. */
  paths: string[];
  /** Where they run, if not in the project root. */
  folder?: string;
}

/** What a clause's indirect words stand for. */
export interface Referents {
  /** The paths that "it" would mean. */
  paths: string[];
  /** The command that "it" would mean. */
  command?: string;
  usual: Usual;
}

/** What one clause asks for. It is `whole` when no word of the clause is left over. */
export type Intent = (Ban | Chore) & { whole: boolean };
