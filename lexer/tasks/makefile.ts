import { isKnown, UNKNOWN } from "../effects/value.ts";
import type { Invocation } from "../programs/program.ts";
import { remembered } from "../runtime/memoize.ts";
import { basename, dirname } from "../text/paths.ts";
import { hasWildcard, matchesWildcard } from "../text/wildcard.ts";
import { stemOf, unsetAsEmpty, wordsIn } from "./make-functions.ts";
import { findOutside, MakeVariables } from "./make-variables.ts";
import { spendOn, taskText } from "./task-file.ts";

export interface RecipeLine {
  text: string;
  source: { file: string; line: number };
}

export interface Target {
  prerequisites: string[];
  recipe: RecipeLine[];
  /** Assignments that hold while it is made. */
  assignments: Assignment[];
  stem?: string;
}

export interface Assignment {
  name: string;
  operator: string;
  text: string;
  /** The words before it, such as `export` and `override`. */
  modifiers: string[];
}

/** One level of `if…endif`. Where the outcome is unknown, all branches are read. */
interface Conditional {
  reading: boolean;
  decided: boolean;
}

/** Reads makefiles as GNU make's first phase does. */
export class Makefile {
  readonly targets = new Map<string, Target>();
  readonly patterns: (Target & { pattern: string })[] = [];
  readonly exported = new Set<string>();
  readonly variables: MakeVariables;
  firstTarget?: string;
  readonly #included = new Set<string>();
  #exportsAll = false;

  constructor(readonly call: Invocation) {
    this.variables = new MakeVariables(
      call,
      (text) => this.#read(text, this.variables.source?.file ?? call.resolve("Makefile"), true),
    );
  }

  /** Returns whether the file could be read. */
  include(name: string): boolean {
    const file = this.call.resolve(name);
    if (this.#included.has(file)) return true;
    const text = taskText(this.call, file);
    if (text === undefined) return false;
    this.#included.add(file);
    spendOn(text, this.call);
    this.variables.assign("MAKEFILE_LIST", "+=", name);
    this.#read(text, file);
    return true;
  }

  assign({ name, operator, text, modifiers }: Assignment): void {
    this.variables.assign(name, operator, text, modifiers.includes("override"));
    if (this.#exportsAll || modifiers.includes("export")) this.exported.add(name);
  }

  #read(whole: string, file: string, isEvaluated = false): void {
    const { variables } = this;
    const lines = whole.split("\n");
    const conditionals: Conditional[] = [];
    let current: Target[] = [];
    let replaces = false;
    const addRecipe = (line: RecipeLine): void => {
      for (const target of current) {
        spendOn("", this.call);
        if (replaces) target.recipe = [];
        target.recipe.push(line);
      }
      replaces = false;
    };
    for (let index = 0; index < lines.length; index++) {
      const source = { file, line: isEvaluated ? variables.source?.line ?? 1 : index + 1 };
      let raw = lines[index];
      while (lines[index].endsWith("\\") && index + 1 < lines.length) raw += `\n${lines[++index]}`;
      const reading = conditionals.at(-1)?.reading ?? true;
      if (current.length > 0 && raw[0] === (variables.get(".RECIPEPREFIX")?.text[0] ?? "\t")) {
        if (reading) addRecipe({ text: raw.slice(1).replaceAll("\n\t", "\n"), source });
        continue;
      }
      const joined = raw.split("\\\n").map((part) => part.trim()).join(" ");
      const line = joined.split(/(?<!\\)#/, 1)[0].replaceAll("\\#", "#").trim();
      if (line === "") continue;
      variables.source = source;
      const [definition, modifiers, name, operator = "="] =
        /^((?:export |override )*)define\s+([^\s:?+!=]+)\s*([:?+!]*=)?$/.exec(line) ?? [];
      if (definition) {
        const start = index + 1;
        for (let depth = 1; depth > 0 && ++index < lines.length;) {
          depth += /^ *define\s/.test(lines[index]) ? 1 : /^\s*endef\b/.test(lines[index]) ? -1 : 0;
        }
        const text = lines.slice(start, index).join("\n");
        if (reading) this.assign({ name, operator, text, modifiers: wordsIn(modifiers) });
      } else if (!this.#readConditional(line, conditionals) && reading) {
        current = [];
        if (this.#readDirective(line)) continue;
        const semicolon = findOutside(line, ";");
        const colon = findOutside(line, ":");
        const assignment = colon < line.length
          ? this.#assignmentIn(line.slice(colon + 1), semicolon - colon)
          : undefined;
        // A line that is no rule may still call `$(eval …)` or `$(shell …)`.
        const names = wordsIn(unsetAsEmpty(variables.expand(line.slice(0, colon))));
        if (colon === line.length) continue;
        if (assignment) names.forEach((each) => this.#target(each).assignments.push(assignment));
        else current = this.#addRule(names, variables.expand(line.slice(colon + 1, semicolon)));
        replaces = line[colon + 1] !== ":";
        if (semicolon < line.length) addRecipe({ text: joined.slice(findOutside(joined, ";") + 1), source });
      }
    }
  }

  #readConditional(line: string, conditionals: Conditional[]): boolean {
    const [whole, otherwise, test] = /^(?:endif\b|(else\b\s*)?(?:(ifn?(?:eq|def))(?=[\s(]))?)/.exec(line)!;
    if (whole === "") return false;
    if (whole === "endif") return conditionals.pop(), true;
    if (!otherwise) conditionals.push({ reading: false, decided: conditionals.at(-1)?.reading === false });
    const level = conditionals.at(-1);
    if (!level) return true;
    const outcome = !level.decided && (!test || this.#outcomeOf(test, line.slice(whole.length).trim()));
    level.reading = outcome !== false;
    level.decided ||= outcome === true;
    return true;
  }

  #outcomeOf(test: string, text: string): boolean | undefined {
    const { variables } = this;
    const comma = findOutside(text, ",", 1);
    const sides = test.endsWith("def")
      ? [variables.get(variables.expand(text))?.text ?? (variables.incomplete ? UNKNOWN : ""), ""]
      : (text[0] === "("
        ? [text.slice(1, comma), text.slice(comma + 1, -1)]
        : text.match(/"[^"]*"|'[^']*'/g)?.map((side) => side.slice(1, -1)) ?? [])
        .map((side) => unsetAsEmpty(variables.expand(side)));
    if (sides.some((side) => side === UNKNOWN || (test.endsWith("eq") && /[*\0]/.test(side)))) return undefined;
    return (sides[0] === sides[1]) === (test === "ifeq" || test === "ifndef");
  }

  /** Reads an assignment, `include` or `export`, and returns whether the line is one. */
  #readDirective(line: string): boolean {
    const assignment = this.#assignmentIn(line, findOutside(line, ":") + 3);
    if (assignment) return this.assign(assignment), true;
    const [head, directive] = /^(?:-|s)?(include|export|unexport|vpath|undefine)(?:\s|$)/.exec(line) ?? [];
    if (!head) return false;
    const names = wordsIn(this.variables.expand(line.slice(head.length)));
    this.#exportsAll ||= line === "export";
    if (line === "export") this.variables.names().forEach((name) => this.exported.add(name));
    for (const name of names) {
      if (directive === "export") this.exported.add(name);
      // Compilers write `.d` files by the thousand, and they hold only prerequisites.
      if (directive !== "include" || name.endsWith(".d")) continue;
      for (const file of this.#filesNamed(name)) {
        const isAbsent = (): boolean =>
          isKnown(file) && this.call.host.stat(this.call.resolve(file)).kind === "missing";
        if (!this.include(file) && (head[0] === "i" || !isAbsent())) this.variables.incomplete = true;
      }
    }
    return true;
  }

  #filesNamed(name: string): string[] {
    if (!hasWildcard(name)) return [name];
    const entries = this.call.host.list(this.call.resolve(dirname(name))) ?? [];
    return entries.filter((entry) => matchesWildcard(basename(name), entry.name))
      .map((entry) => `${dirname(name)}/${entry.name}`).sort();
  }

  /** The assignment that the text is, if its `=` stands before the offset. */
  #assignmentIn(text: string, before: number): Assignment | undefined {
    const equals = findOutside(text, "=");
    if (equals === text.length || equals >= before) return undefined;
    const operator = /(?::{1,3}|[?+!])?=$/.exec(text.slice(Math.max(0, equals - 3), equals + 1))![0];
    const left = text.slice(0, equals + 1 - operator.length);
    if (findOutside(left, ":") < left.length) return undefined;
    const modifiers = wordsIn(this.variables.expand(left));
    return { name: modifiers.pop() ?? "", operator, text: text.slice(equals + 1).trim(), modifiers };
  }

  #addRule(names: string[], rest: string): Target[] {
    const parts = unsetAsEmpty(rest).replace(/^:/, "").split(":");
    const prerequisites = wordsIn(parts.at(-1)!).filter((word) => word !== "|");
    return names.map((name) => {
      spendOn(rest, this.call);
      if (name.includes("%")) {
        this.patterns.push({ pattern: name, prerequisites, recipe: [], assignments: [] });
        return this.patterns.at(-1)!;
      }
      if (name[0] !== "." || name.includes("/")) this.firstTarget ??= name;
      const target = this.#target(name);
      const stem = parts.length > 1 ? target.stem = stemOf(parts[0].trim(), name) : undefined;
      for (const each of prerequisites) target.prerequisites.push(stem ? each.replace("%", () => stem) : each);
      return target;
    });
  }

  #target(name: string): Target {
    return remembered(this.targets, name, () => ({ prerequisites: [], recipe: [], assignments: [] }));
  }
}
