import type { DeleteMode, Discardable, ReadMode, WriteMode } from "../../lexer/mod.ts";
import type { Given } from "../examples/given.ts";
import type { Prefilter } from "../verdict/prefilter.ts";

/** A list matches when any member does. */
export type OneOrMore<T> = T | T[];

/**
 * A string is a wildcard pattern (`*`, `?`, `[a-z]`) over the whole text, with `|` between alternatives. `regex` is in
 * RE2 syntax and may match anywhere. `secret` finds a token, private key or password in plaintext; with `"token"`, no password.
 */
export type TextPattern = string | { contains: string } | { regex: string } | { secret: true | "token" };

/**
 * A program, then its leading operands in order and its flags in any order, apart by spaces: `git push --force`,
 * `kubectl delete pvc|pv`, `aws * delete-*`. Each word is a wildcard pattern with `|` between alternatives, `**` skips
 * any number of operands, and `--flag=pattern` tests a value. A `--help` or a dry run matches only if it is named.
 */
export type CommandPattern = string;

/**
 * A glob from the project root (in each worktree), or from `/`, `~/` or `$CLAUDE_CONFIG_DIR/`. It matches all below what
 * it names. In a list, a glob that starts with `!` takes paths out again.
 */
export type PathGlob = string;

/** Holds when all of its keys hold. The keys, also those under `all`, `any` and `not`, speak of one and the same effect. */
export interface Condition {
  /** The command; beside a key for another effect, the command that has that effect. */
  runs?: OneOrMore<CommandPattern>;
  /** The command has one of these flags, each as in a `runs` pattern. */
  flags?: OneOrMore<string>;
  /** One of the command's operands or flag values matches. */
  args?: OneOrMore<TextPattern>;
  /** The call sets these variables for the command. */
  env?: Record<string, OneOrMore<TextPattern>>;
  pipedFrom?: OneOrMore<CommandPattern>;
  pipedTo?: OneOrMore<CommandPattern>;
  /** The command runs the output of one of these as code. */
  codeFrom?: OneOrMore<CommandPattern>;
  /** One of the wrappers, shells and task runners that lead to the command matches. */
  via?: OneOrMore<CommandPattern>;
  background?: boolean;

  /** `true` is any path. */
  reads?: true | OneOrMore<PathGlob>;
  /** Deleting and moving count. */
  writes?: true | OneOrMore<PathGlob>;
  deletes?: true | OneOrMore<PathGlob>;
  /** The effect reaches the whole of one of these folders: it is recursive on it or a parent, or takes `folder/*`. */
  covers?: OneOrMore<PathGlob>;
  how?: OneOrMore<ReadMode | WriteMode | DeleteMode>;
  recursive?: boolean;
  /** A path that holds an unknown part, or lies in an unknown folder, is in no place. */
  place?: OneOrMore<"project" | "temp" | "outside">;
  /** The path exists. One that cannot be seen counts as existing. */
  exists?: boolean;
  /** The path exists, and was there before the agent's session. Unknown means older. */
  older?: boolean;
  /** The written text. A string matches anywhere in it, as it stands. */
  content?: OneOrMore<TextPattern>;

  /** The name of an environment variable whose value is used; `how` says where it goes. */
  variable?: OneOrMore<string>;
  /** A database statement, as `QueryEffect` spells it. */
  query?: OneOrMore<TextPattern>;
  /** The host of a requested URL. */
  host?: OneOrMore<TextPattern>;
  discards?: OneOrMore<Discardable>;
  /** The effect destroys work that has no other copy. True when git gives no answer. */
  loses?: boolean;
  remote?: boolean;
  /** The effect was found by following a script, task or alias. */
  inScript?: boolean;

  tool?: OneOrMore<TextPattern>;
  /** Fields of the tool's input, by dotted path. */
  input?: Record<string, OneOrMore<TextPattern | boolean | number>>;
  /** Fields of the event, by dotted path. */
  fields?: Record<string, OneOrMore<TextPattern | boolean | number>>;
  branch?: OneOrMore<TextPattern>;
  dirty?: boolean;

  all?: Condition[];
  any?: Condition[];
  not?: Condition;
  /** Some effect of the same call, this one or another, meets the condition. */
  also?: Condition;
}

/** A change to the call before it runs. */
export interface Rewrite {
  /** Put in place of the matched command's program. */
  program?: string;
  /** Put in front of the matched command. */
  prefix?: string;
  /** Move the matched path into this folder of the project. */
  into?: string;
  /** Set these fields of the tool's input. */
  input?: Record<string, string | number | boolean>;
}

/** A shell command, or any call or event, with the state that it meets. */
export type Example = string | {
  command?: string;
  tool?: string;
  input?: Record<string, unknown>;
  fields?: Record<string, unknown>;
  given?: Given;
};

/** A rule has exactly one of the actions `deny`, `ask`, `context`, `run` and `rewrite`. */
export interface Rule {
  id: string;
  /** Without it: PreToolUse and PreSkillShellCommand. */
  on?: OneOrMore<string>;
  when?: Condition;
  /** An exception, tried on the effect that met `when`. */
  unless?: Condition;
  deny?: string;
  ask?: string;
  context?: string;
  /** A shell command; `{file}` stands for the edited file. */
  run?: string;
  rewrite?: Rewrite;
  /** Seconds that `run` may take. */
  timeout?: number;
  /** After an edit, a failed `run` sends its output to the agent. */
  feedback?: boolean;
  /** Only log what the rule would have done. */
  shadow?: boolean;
  /** `stops` are calls that the rule fires on, whatever its action. */
  examples?: { stops?: Example[]; passes?: Example[] };
}

export type Action = "deny" | "ask" | "context" | "run" | "rewrite";

/** Switches a rule off, softens it, or narrows it with an exception. */
export type Override = "off" | "ask" | "shadow" | { unless: Condition };

export interface RuleFile {
  $schema?: string;
  /** The format's version; 1 when absent. */
  version?: 1;
  rules?: Rule[];
  /** By rule id; a key may be a wildcard pattern. */
  overrides?: Record<string, Override>;
}

export type Layer = "built-in" | "user" | "project";

/** A rule as the gate keeps it. */
export interface PreparedRule extends Rule {
  /** Its `line:column` in its file. */
  position?: string;
  prefilter?: Prefilter;
}

/** A rule in force, with its overrides applied. */
export interface ActiveRule extends PreparedRule {
  layer: Layer;
  /** The absolute path of its file, or the name of its pack. */
  source: string;
}

export function actionOf(rule: Rule): Action {
  if (rule.deny !== undefined) return "deny";
  if (rule.ask !== undefined) return "ask";
  if (rule.context !== undefined) return "context";
  return rule.run !== undefined ? "run" : "rewrite";
}

export function listOf<T>(value: OneOrMore<T> | undefined): T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value];
}
