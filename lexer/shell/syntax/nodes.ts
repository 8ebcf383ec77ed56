import type { Span } from "../../text/span.ts";

export type Block = Statement[];

/** Pipelines joined by `&&` and `||`, up to a `;`, `&` or newline. */
export interface Statement extends Span {
  pipelines: Pipeline[];
  background: boolean;
}

/** Commands joined by `|` or `|&`. A leading `time` keyword leaves no trace. */
export interface Pipeline extends Span {
  /** The operator before this pipeline; absent on a statement's first. */
  after?: "&&" | "||";
  negated: boolean;
  commands: Command[];
}

export type Command = SimpleCommand | Group | If | For | While | Case | FunctionDefinition | Test | ArithmeticCommand;

interface CommandBase extends Span {
  redirections: Redirection[];
}

export interface SimpleCommand extends CommandBase {
  type: "simple";
  assignments: Assignment[];
  words: Word[];
}

/** `( … )` and `{ …; }`. A `coproc` is a subshell that holds a background statement. */
export interface Group extends CommandBase {
  type: "group";
  subshell: boolean;
  body: Block;
}

export interface If extends CommandBase {
  type: "if";
  branches: { condition: Block; body: Block }[];
  otherwise?: Block;
}

/** `for` and `select` over words. Without `words` it runs over `"$@"`. zsh allows several names. */
export interface For extends CommandBase {
  type: "for";
  names: string[];
  words?: Word[];
  body: Block;
}

/** `while` and `until`. `for ((…))` and zsh's `repeat` are a `while` whose condition is one arithmetic command. */
export interface While extends CommandBase {
  type: "while";
  until: boolean;
  condition: Block;
  body: Block;
}

export interface Case extends CommandBase {
  type: "case";
  subject: Word;
  /** An arm falls through when it ends in `;&`, `;;&` or `;|`. */
  arms: { patterns: Word[]; body: Block; fallsThrough: boolean }[];
}

export interface FunctionDefinition extends CommandBase {
  type: "function";
  name: string;
  body: Command;
}

/** `[[ … ]]`. Operators and parentheses are unquoted literal words. */
export interface Test extends CommandBase {
  type: "test";
  words: Word[];
}

/** `(( … ))`. */
export interface ArithmeticCommand extends CommandBase {
  type: "arithmetic";
  expression: Word;
}

export interface Assignment extends Span {
  name: string;
  index?: Word;
  append: boolean;
  /** A list for `name=(…)`, where `[key]=value` is one ordinary word. */
  value: Word | Word[];
}

export interface Redirection extends Span {
  /** The digits or `{name}` before the operator. */
  descriptor?: string;
  /** `<<-` arrives as `<<` with its tabs stripped; zsh's `>!` and `>>!` arrive as `>|` and `>>`. */
  operator: "<" | ">" | ">>" | ">|" | "<>" | "<&" | ">&" | "&>" | "&>>" | "<<" | "<<<";
  /** For `<<`, the heredoc's body, with the body's span and only quoted parts. */
  target: Word;
}

export interface Word extends Span {
  parts: WordPart[];
  /** Set on a `name=value` argument of `declare`, `typeset`, `local`, `export` or `readonly`. */
  assignment?: Assignment;
}

/** Quoting is flattened: each part says whether it stood in quotes or behind a backslash. */
export type WordPart = Literal | Parameter | Substitution | ProcessSubstitution | ArithmeticExpansion;

/**
 * Text with its quotes and escapes decoded. `""` is an empty quoted literal; `"$@"` has none. Braces, tildes, globs,
 * extended globs and zsh's glob qualifiers stay in unquoted text for expansion to read.
 */
export interface Literal {
  type: "literal";
  quoted: boolean;
  text: string;
}

/** `$name` and `${…}`. */
export interface Parameter {
  type: "parameter";
  quoted: boolean;
  /** A name, digits or one special character; empty where zsh nests an expansion, which is then `argument`. */
  name: string;
  /** `#` asks for the length, `!` for indirection or keys. */
  prefix?: "#" | "!";
  index?: Word;
  /** It has no braces, so zsh reads on into a subscript or modifier after it. */
  isBare?: boolean;
  /** What zsh allows before the name, as in `${(@)name}` and `$=name`. */
  flags?: string;
  /**
   * One of `:-` `-` `:=` `=` `:?` `?` `:+` `+` `#` `##` `%` `%%` `/` `//` `/#` `/%` `^` `^^` `,` `,,` `@` `:`, or
   * `other` for any form that only zsh, or no shell, can expand.
   */
  operator?: string;
  /** The default, pattern or offset. Its parts are quoted only by quotes inside the braces. */
  argument?: Word;
  /** The replacement after `/`, or the length after `:`. */
  second?: Word;
}

/** `$(…)` and backquotes. Spans inside it point into the same text as all others. */
export interface Substitution {
  type: "substitution";
  quoted: boolean;
  body: Block;
}

/** `<(…)`, `>(…)` and zsh's `=(…)`, which reads like the first. */
export interface ProcessSubstitution {
  type: "process";
  direction: "<" | ">";
  body: Block;
}

/** `$((…))` and `$[…]`. */
export interface ArithmeticExpansion {
  type: "arithmetic";
  quoted: boolean;
  expression: Word;
}
