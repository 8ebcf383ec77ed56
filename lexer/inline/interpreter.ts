import { derivedFromAll, MAYBE_EMPTY, UNKNOWN, type Value } from "../effects/value.ts";
import type { Invocation } from "../programs/program.ts";
import { LIMITS } from "../runtime/limits.ts";
import { remembered } from "../runtime/memoize.ts";
import { lineCounter } from "../text/lines.ts";
import type { Language } from "./languages/language.ts";
import type { Parameter } from "./operations/arguments.ts";
import { CodeLimitError, type Token } from "./tokens.ts";
import {
  type Connection,
  type Handle,
  type InlineValue,
  NOTHING,
  reassigned,
  type Routine,
  type SentStatement,
} from "./values.ts";

/** Lists and tables are spelt out to this depth. */
const DEEPEST_TEXT = 6;
/** Handling this many characters counts as one step. */
const CHARACTERS_PER_STEP = 128;

/** Past this many steps or effects, a script's loops and functions are followed once more at most. */
const THOROUGH = { steps: 100_000, effects: 500 };
/** Past this many, the rest of a script is not followed. */
const MOST = { steps: 600_000, effects: 3000 };

/** The file that a program is in. */
export interface Script {
  /** Absolute. */
  file: string;
  /** An earlier call wrote it, so its text is not in the command. */
  isOnDisk: boolean;
}

/**
 * The state of a program while it is followed. The last assignment counts. Every branch is taken, except those that a
 * script's arguments rule out.
 */
export class Interpreter {
  readonly variables = new Map<string, InlineValue>();
  /** The outer values that the running function's variables shadow. */
  hidden?: Map<string, InlineValue | undefined>;
  hasOwnScope = false;
  returned?: InlineValue;
  /** Modules whose names need no prefix. */
  readonly included = new Set<string>();
  /** Files that are open for writing, with nothing written yet. */
  readonly unwritten = new Set<Handle>();
  readonly output: Value[] = [];
  /** Its output depends on conditions or loops. */
  branches = false;
  cwd?: string;
  /** Counts its uses of files, processes and the environment. */
  effects = 0;
  /** How often each loop or function body has run without an effect. */
  readonly idleRuns = new Map<Token[], number>();
  /** The methods that have not run, with an object to call each on. */
  readonly uncalled = new Map<Routine, InlineValue>();
  readonly parameters: Parameter[] = [];
  readonly connections: Connection[] = [];
  readonly statements = new Set<SentStatement>();
  /** It takes back its changes to rows. */
  rollsBack?: boolean;
  /** The offset of the current call in the code. */
  at = 0;
  readonly #lineAt: (offset: number) => number;
  readonly #places = new Map<string, Invocation>();
  #depth = 0;
  #steps = 0;

  /** `words` are the program's name and its arguments. */
  constructor(
    readonly call: Invocation,
    readonly language: Language,
    readonly code: Value,
    readonly words: Value[],
    readonly script?: Script,
  ) {
    this.#lineAt = lineCounter(code.text);
  }

  get isHurried(): boolean {
    return !!this.script && (this.#steps > THOROUGH.steps || this.effects > THOROUGH.effects);
  }

  /** The run of the interpreter, reporting effects from the program's current folder and line. */
  here(): Invocation {
    const { cwd, script } = this;
    const source = script?.isOnDisk ? { file: script.file, line: this.#lineAt(this.at) + 1 } : undefined;
    if (!cwd && !source) return this.call;
    return remembered(this.#places, `${source?.line} ${cwd}`, () => {
      let inner = this.call;
      this.call.within({ cwd, source }, (call) => inner = call);
      return inner;
    });
  }

  step(steps = 1): void {
    this.#steps += steps;
    if (this.script ? this.#steps > MOST.steps || this.effects > MOST.effects : this.#steps > LIMITS.nodes) {
      throw new CodeLimitError("nodes", "steps of inline code");
    }
  }

  /** Does something one level further in. A level of the language takes up to four of these. */
  nested<T>(body: () => T): T {
    this.step();
    if (++this.#depth > LIMITS.nesting * 4) throw new CodeLimitError("nesting", "levels of nested inline code");
    const result = body();
    this.#depth--;
    return result;
  }

  bind(name: string, value: InlineValue, isDeclared = false): void {
    const before = this.variables.get(name);
    const isNew = (isDeclared || this.hasOwnScope) && !this.hidden?.has(name);
    if (isNew) this.hidden?.set(name, before);
    this.variables.set(name, isNew || isDeclared ? value : reassigned(before, value));
  }

  /** The values one after another, as text. */
  join(items: InlineValue[], separator = "", depth = 0): Value {
    const values = items.map((value) => this.valueOf(value, depth));
    this.step(values.reduce((sum, { text }) => sum + 1 + (text.length + separator.length) / CHARACTERS_PER_STEP, 0));
    return derivedFromAll(values.map(({ text }) => text).join(separator), values);
  }

  /** The value as it would be printed or written. Lists and tables look like JSON. */
  valueOf(value: InlineValue, depth = 0): Value {
    const { list, fields, text, span, from, taints, listing, file } = value;
    if (value.type === "environment") {
      return { text, taints: [this.call.report({ kind: "variable", name: "*", how: "load", span: this.code.span })] };
    }
    if (!(list || fields) || value.type === "object" || value.type === "class" || depth > DEEPEST_TEXT) {
      return { text, span, from, taints, listing, file };
    }
    const quoted = (item: InlineValue): Value => this.join([{ text: '"' }, item, { text: '"' }], "", depth + 1);
    const items = (list ?? []).map(quoted);
    for (const [key, item] of fields ?? []) items.push(this.join([{ text: `"${key}":` }, quoted(item)], " "));
    return this.join([{ text, from, taints }, this.join(items, ", "), NOTHING]);
  }

  /** An environment variable. Only in Ruby and Perl does an unset one read as empty. */
  variable(name: InlineValue, fallback?: InlineValue): InlineValue {
    if (!/^[A-Za-z_]\w*$/.test(name.text)) return NOTHING;
    this.effects++;
    const value = this.call.variable(name.text);
    if (value.text !== MAYBE_EMPTY || (this.language.bareCalls && !fallback)) return value;
    return { ...value, text: UNKNOWN };
  }
}
