import { derivedFromAll, MAYBE_EMPTY, UNKNOWN, type Value } from "../effects/value.ts";
import type { Invocation } from "../programs/program.ts";
import { LimitError, LIMITS } from "../runtime/limits.ts";
import type { Language } from "./languages/language.ts";
import type { Token } from "./tokens.ts";
import { type Handle, type InlineValue, NOTHING } from "./values.ts";

/** Lists and tables are spelt out to this depth. */
const DEEPEST_TEXT = 6;
/** Handling this many characters counts as one step. */
const CHARACTERS_PER_STEP = 128;

/** The state of an inline program while it is followed. Every branch is taken, and the last assignment counts. */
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
  #depth = 0;
  #steps = 0;

  /** `words` are the program's name and its arguments. */
  constructor(readonly call: Invocation, readonly language: Language, readonly code: Value, readonly words: Value[]) {}

  step(steps = 1): void {
    if ((this.#steps += steps) > LIMITS.nodes) throw new LimitError("nodes", "steps of inline code");
  }

  /** Does something one level further in. A level of the language takes up to four of these. */
  nested<T>(body: () => T): T {
    this.step();
    if (++this.#depth > LIMITS.nesting * 4) throw new LimitError("nesting", "levels of nested inline code");
    const result = body();
    this.#depth--;
    return result;
  }

  bind(name: string, value: InlineValue, isDeclared = false): void {
    if ((isDeclared || this.hasOwnScope) && !this.hidden?.has(name)) this.hidden?.set(name, this.variables.get(name));
    this.variables.set(name, value);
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
    if (!(list || fields) || depth > DEEPEST_TEXT) return { text, span, from, taints, listing, file };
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
