import { UNKNOWN, type Value } from "../effects/value.ts";
import type { Invocation } from "../programs/program.ts";
import { dirname, resolvePath } from "../text/paths.ts";
import { JustExpressions, type JustScope, tokensOf } from "./just-expressions.ts";
import { type Justfile, parseJustfile, type Recipe } from "./justfile.ts";
import { nearestTaskFile, outputOf, readTaskFile, spendOn, type TaskFile } from "./task-file.ts";

const NAMES = ["justfile", "Justfile", ".justfile", "JUSTFILE"];

/** Follows `just` into the recipes that it would run. */
export function runJust(call: Invocation): void {
  // All words after `--command` are the command's.
  const commandAt = call.run.words.findIndex(({ text }) => /^(?:-c|--command)$/.test(text));
  const command = call.has("-c") && commandAt > 0 ? call.run.words.slice(commandAt + 1) : undefined;
  const words = command ? [] : call.operands.map(({ text }) => text);
  const overrides = new Map<string, string>();
  call.run.words.forEach(({ text }, index, all) => {
    if (text === "--set" && all[index + 2]) overrides.set(all[index + 1].text, all[index + 2].text);
  });
  let first = 0;
  for (let match; (match = /^([\w-]+)=(.*)/s.exec(words[first] ?? "")); first++) overrides.set(match[1], match[2]);
  // `just docs/build` looks in `docs`.
  const folder = words[first]?.slice(0, words[first].lastIndexOf("/") + 1);
  if (folder) words[first] = words[first].slice(folder.length);
  const named = call.value("-f");
  const root = named
    ? readTaskFile(call, call.resolve(named), parseJustfile)
    : nearestTaskFile(call, call.resolve(folder || "."), NAMES, parseJustfile);
  // The justfile may be one that cannot be seen.
  if (!root) return void call.exec(command ?? []);
  const module = new JustModule(call, root, overrides, call.resolve(call.value("-d") ?? root.folder));
  if (command) return module.runCommand(command);
  const rest = words.slice(first).filter((word, index) => index > 0 || word !== "");
  for (let at = 0; at < Math.max(rest.length, 1);) at = module.runAt(rest, at, 0);
}

class JustModule {
  readonly #files: TaskFile<Justfile>[];
  readonly #done = new Set<string>();
  readonly #scope: JustScope;
  readonly #cwd: string;
  #depth = 0;

  constructor(
    readonly call: Invocation,
    root: TaskFile<Justfile>,
    readonly values: Map<string, string>,
    start = root.folder,
  ) {
    const files = this.#files = [root];
    for (const { folder, content } of files) {
      for (const path of content.imports) {
        const imported = readTaskFile(call, resolvePath(folder, spendOn(path, call)), parseJustfile);
        if (imported && !files.some(({ file }) => file === imported.file)) files.push(imported);
      }
    }
    this.#cwd = resolvePath(start, this.#find("settings", "working-directory")?.[0]?.slice(1, -1) ?? ".");
    this.#scope = {
      variable: (name) => this.#variable(name),
      environment: (name) => call.variable(name).text,
      output: (code) => outputOf(call, code, { cwd: this.#cwd, source: { file: root.file, name: "variables" } }),
      spend: (text, depth) => spendOn(text, call, depth + this.#depth),
      constants: {
        justfile: root.file,
        justfile_directory: root.folder,
        justfile_dir: root.folder,
        source_directory: root.folder,
        invocation_directory: call.run.cwd,
        home_directory: call.host.home,
        home_dir: call.host.home,
        just_executable: "just",
        os_family: "unix",
      },
    };
    for (const { content } of files) for (const name of content.variables.keys()) this.#variable(name);
  }

  /** Runs the recipe that is named at this word, or the default one, and returns where the next name stands. */
  runAt(words: string[], at: number, depth: number): number {
    const { recipes } = this.#files[0].content;
    const word = words[at] ?? [...recipes].find(([, [{ attributes }]]) => attributes.includes("default"))?.[0] ??
      [...recipes.keys()][0] ?? "";
    const [name, ...inner] = (this.#find("aliases", word) ?? word).split("::");
    spendOn(name, this.call, depth);
    for (const path of this.#find("modules", name) ?? []) {
      const file = readTaskFile(this.call, resolvePath(this.#files[0].folder, path), parseJustfile);
      if (!file) continue;
      const module = new JustModule(this.call, file, new Map());
      return inner.length > 0
        ? at + module.runAt([inner.join("::")].concat(words.slice(at + 1)), 0, depth + 1)
        : module.runAt(words, at + 1, depth + 1);
    }
    const owner = this.#files.find(({ content }) => content.recipes.has(name));
    if (!owner) return Infinity;
    // The rules do not know the system, so the recipe for each is followed.
    const ends = owner.content.recipes.get(name)!.map((recipe) =>
      this.#runRecipe(recipe, owner.file, name, words, at, depth)
    );
    return Math.min(...ends);
  }

  /** Runs `just --command`, which has the recipes' folder and exported variables. */
  runCommand(words: Value[]): void {
    this.call.exec(words, { cwd: this.#cwd, environment: this.#environment(this.#scope, [], []) });
  }

  #environment(scope: JustScope, parameters: string[], exported: string[]): Record<string, Value> {
    const names = this.#find("settings", "export")?.[0] === "true"
      ? [...this.values.keys(), ...parameters]
      : this.#files.flatMap(({ content }) => content.exported).concat(exported);
    return Object.fromEntries(names.map((name) => [name, { text: spendOn(scope.variable(name), this.call) }]));
  }

  #runRecipe(recipe: Recipe, file: string, name: string, words: string[], at: number, depth: number): number {
    const locals = new Map<string, string>();
    const scope = { ...this.#scope, variable: (each: string): string => locals.get(each) ?? this.#variable(each) };
    const exported: string[] = [];
    const parameters = new JustExpressions(recipe.parameters, scope);
    let next = at + 1;
    while (parameters.at < recipe.parameters.length) {
      const takesAll = parameters.take("*") || parameters.take("+");
      if (parameters.take("$")) exported.push(recipe.parameters[parameters.at]);
      const parameter = recipe.parameters[parameters.at++];
      const given = words.slice(next, takesAll ? undefined : next + 1);
      const fallback = parameters.take("=") ? parameters.value(given.length === 0) : takesAll ? "" : undefined;
      // Without a required argument, just runs nothing.
      if (given.length === 0 && fallback === undefined) return Infinity;
      locals.set(parameter, given.length > 0 ? given.join(" ") : fallback!);
      next += given.length;
    }
    const positional = [name].concat(words.slice(at + 1, next));
    const key = [recipe.line, ...positional].join("\n");
    if (this.#done.has(key)) return next;
    this.#done.add(key);

    const environment = this.#environment(scope, [...locals.keys()], exported);
    const dependencies = new JustExpressions(this.call.has("--no-deps") ? [] : recipe.dependencies, scope);
    this.#runDependencies(dependencies, depth);
    this.#runBody(recipe, file, scope, environment, positional);
    this.#runDependencies(dependencies, depth);
    return next;
  }

  /** Runs them up to `&&` or the end. */
  #runDependencies(list: JustExpressions, depth: number): void {
    while (list.at < list.tokens.length && !list.take("&&")) {
      const hasArguments = list.take("(");
      let name = list.tokens[list.at++];
      while (list.take("::")) name += `::${list.tokens[list.at++]}`;
      this.runAt([name].concat(hasArguments ? list.list() : []), 0, depth + 1);
    }
  }

  #runBody(
    { body, line, attributes }: Recipe,
    file: string,
    scope: JustScope,
    environment: Record<string, Value>,
    positional: string[],
  ): void {
    const { call } = this;
    const argumentOf = (name: string): string | undefined =>
      attributes.includes(name) ? /^['"](.*).$/.exec(attributes[attributes.indexOf(name) + 2] ?? "")?.[1] : undefined;
    const cwd = attributes.includes("no-cd") ? "." : resolvePath(this.#cwd, argumentOf("working-directory") ?? ".");
    const options = { cwd, environment, parameters: positional.map((text) => ({ text })), source: { file, line } };
    const lines = body.map((text) =>
      spendOn(text, call).replace(
        /\{\{\{\{|\{\{(.*?)(?:\}\}|$)/g,
        (_, code?: string) => code === undefined ? "{{" : new JustExpressions(tokensOf(code), scope).expression(),
      )
    );
    const interpreter = lines[0]?.startsWith("#!")
      ? lines[0].slice(2).trim()
      : argumentOf("script") ?? (attributes.includes("script") ? "sh" : undefined);
    if (interpreter) {
      const script = { text: lines.join("\n") };
      const words = interpreter.split(/\s+/).map((text) => ({ text }));
      if (/\b(?:ba|z|da|k)?sh\b/.test(interpreter)) call.shell(script, options);
      else call.exec([...words, { text: `${dirname(file)}/${positional[0]}`, stream: script }], options);
      return;
    }
    for (let index = 0; index < lines.length; index++) {
      const source = { file, line: line + index };
      let text = lines[index].replace(/^[@-]+/, "");
      while (lines[index].endsWith("\\") && index + 1 < lines.length) text += `\n${lines[++index]}`;
      if (text !== "") call.shell({ text }, { ...options, source });
    }
  }

  #find<Table extends "aliases" | "variables" | "settings" | "modules">(
    table: Table,
    name: string,
  ): ReturnType<Justfile[Table]["get"]> | undefined {
    return this.#files.find(({ content }) => content[table].has(name))?.content[table].get(name) as never;
  }

  #variable(name: string): string {
    const tokens = this.values.has(name) ? undefined : this.#find("variables", name);
    if (tokens) {
      // A variable that is defined by itself stays unknown.
      this.values.set(name, UNKNOWN);
      this.#depth++;
      this.values.set(name, new JustExpressions(tokens, this.#scope).expression());
      this.#depth--;
    }
    return this.values.get(name) ?? UNKNOWN;
  }
}
