import { MAYBE_EMPTY, UNKNOWN } from "../effects/value.ts";
import type { ChildOptions, Invocation } from "../programs/program.ts";
import { remembered } from "../runtime/memoize.ts";
import { applyFunction, unsetAsEmpty, wordsIn } from "./make-functions.ts";
import { memberOf, outputOf, spendOn } from "./task-file.ts";

export interface MakeVariable {
  text: string;
  /** It is expanded each time it is used. */
  lazy?: boolean;
  /** It comes from the command line or an `override`, so plain assignments leave it alone. */
  fixed?: boolean;
}

const BUILT_IN = { MAKE: "make", RM: "rm -f", CC: "cc", CXX: "g++", AR: "ar", SHELL: "/bin/sh" };

/** Where the first of these characters stands outside any `$(…)`, from an offset on; else the text's length. */
export function findOutside(text: string, characters: string, from = 0): number {
  for (let at = from, depth = 0; at < text.length; at++) {
    const character = text[at];
    if (depth === 0 && characters.includes(character)) return at;
    if (character === "(" || character === "{") depth++;
    else if (depth > 0 && (character === ")" || character === "}")) depth--;
  }
  return text.length;
}

/** The variables of one run of make, and the expansion of text with them. */
export class MakeVariables {
  readonly #values = new Map<string, MakeVariable | undefined>();
  readonly #expanding = new Set<string>();
  readonly #outputs = new Map<string, string>();
  #depth = 0;
  source?: ChildOptions["source"];
  /** Some of the makefile could not be read, so any variable may be set. */
  incomplete = false;

  constructor(readonly call: Invocation, readonly evaluate: (text: string) => void) {}

  get(name: string): MakeVariable | undefined {
    if (!this.#values.has(name) && /^[a-z_]\w*$/i.test(name)) {
      const text = memberOf(BUILT_IN, name) as string ?? this.call.variable(name).text;
      this.#values.set(name, text === MAYBE_EMPTY ? undefined : { text });
    }
    return this.#values.get(name);
  }

  names(): string[] {
    return [...this.#values.keys()];
  }

  set(name: string, variable: MakeVariable | undefined): void {
    this.#values.set(name, variable);
  }

  assign(name: string, operator: string, text: string, fixed?: boolean): void {
    const old = operator === "?=" || operator === "+=" ? this.get(name) : this.#values.get(name);
    if (old && (operator === "?=" || (old.fixed && !fixed))) return;
    const lazy = operator === "+=" ? !old || old.lazy : operator === "=" || operator === "?=";
    const value = lazy ? text : operator === "!=" ? this.#shell(this.expand(text)) : this.expand(text);
    this.set(name, { text: old && operator === "+=" ? `${old.text} ${value}` : value, lazy, fixed });
  }

  /** Runs `body` with these variables set, and then puts them back, whatever it has assigned to them. */
  with<Result>(entries: [string, string | undefined][], body: () => Result): Result {
    const before = entries.map(([name]) => this.get(name));
    for (const [name, text] of entries) if (text !== undefined) this.set(name, { text });
    const result = body();
    entries.forEach(([name], index) => this.set(name, before[index]));
    return result;
  }

  valueOf(name: string): string {
    const variable = this.get(name);
    if (!variable) return this.incomplete || name.includes(UNKNOWN) ? UNKNOWN : MAYBE_EMPTY;
    if (!variable.lazy) return variable.text;
    if (this.#expanding.has(name)) return UNKNOWN;
    this.#expanding.add(name);
    const text = this.expand(variable.text);
    this.#expanding.delete(name);
    return text;
  }

  expand(text: string): string {
    spendOn(text, this.call, ++this.#depth);
    let result = "";
    let done = 0;
    for (let at; (at = text.indexOf("$", done)) !== -1;) {
      const opener = text[at + 1] ?? "$";
      const end = opener === "(" || opener === "{" ? closerOf(text, at + 1) : at + 1;
      const inner = end > at + 1 ? text.slice(at + 2, end) : opener;
      result += text.slice(done, at) + spendOn(opener === "$" ? "$" : this.#reference(inner), this.call);
      done = end + 1;
    }
    this.#depth--;
    return result + text.slice(done);
  }

  #reference(inner: string): string {
    const [head, name] = /^([a-z-]+)\s+/.exec(inner) ?? [];
    if (head) return this.#function(name, inner.slice(head.length));
    const text = inner.includes("$") ? this.expand(inner).replaceAll(MAYBE_EMPTY, "") : inner;
    const [, variable, from, to] = /^([^:]*):([^=]*)=(.*)$/s.exec(text) ?? [];
    if (variable === undefined) return this.valueOf(text);
    const stem = from.includes("%") ? "" : "%";
    return applyFunction("patsubst", [stem + from, stem + to, this.valueOf(variable)], this.call);
  }

  #function(name: string, text: string): string {
    if (name === "shell") return this.#shell(this.expand(text));
    if (name === "eval") return this.evaluate(this.expand(text)), "";
    const args: string[] = [];
    for (let at = 0, end; at <= text.length; at = end + 1) args.push(text.slice(at, end = findOutside(text, ",", at)));
    const first = this.expand(args[0]);
    switch (name) {
      case "if":
        if (first.includes(UNKNOWN)) return UNKNOWN;
        return this.expand(unsetAsEmpty(first) ? args[1] ?? "" : args.slice(2).join());
      case "or":
      case "and":
        return args.slice(1).reduce(
          (value, next) => !unsetAsEmpty(value) === (name === "or") ? this.expand(next) : value,
          first,
        );
      case "foreach":
        return wordsIn(unsetAsEmpty(this.expand(args[1] ?? "")))
          .map((word) => this.with([[first.trim(), word]], () => this.expand(args.slice(2).join()))).join(" ");
      case "call":
        return this.with(
          args.map((each, index) => [`${index}`, index ? this.expand(each) : first]),
          () => this.valueOf(first.trim()),
        );
    }
    return applyFunction(name, [first].concat(args.slice(1).map((each) => this.expand(each))), this.call);
  }

  #shell(code: string): string {
    return remembered(this.#outputs, code, () => outputOf(this.call, code, { source: this.source }));
  }
}

/** Like make, this counts only brackets of the opener's kind. */
function closerOf(text: string, start: number): number {
  const closer = text[start] === "(" ? ")" : "}";
  for (let at = start, depth = 0; at < text.length; at++) {
    if (text[at] === text[start]) depth++;
    else if (text[at] === closer && --depth === 0) return at;
  }
  return text.length;
}
