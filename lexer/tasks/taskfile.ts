import { UNKNOWN, type Value } from "../effects/value.ts";
import type { Invocation } from "../programs/program.ts";
import { dirname, resolvePath } from "../text/paths.ts";
import { quoted } from "../text/quoted.ts";
import { matchesWildcard } from "../text/wildcard.ts";
import { parseYaml } from "../text/yaml.ts";
import { rendered } from "./go-templates.ts";
import { memberOf, nearestTaskFile, outputOf, readTaskFile, spendOn, stringsIn, type TaskFile } from "./task-file.ts";

const NAMES = ["", ".dist"].flatMap((kind) =>
  ["yml", "yaml"].flatMap((extension) => [`Taskfile${kind}.${extension}`, `taskfile${kind}.${extension}`])
);

type Variables = Map<string, string>;

/** A Taskfile where it is used: the first one, or one that another includes. */
interface Module {
  taskfile: TaskFile<unknown>;
  cwd: string;
  variables: Variables;
  environment: Variables;
  parent?: Module;
}

/** Follows go-task's `task` into the commands that it would run. */
export function runTask(call: Invocation): void {
  const folder = call.resolve(call.value("-d") ?? ".");
  const named = call.value("-t");
  const taskfile = named ? taskfileAt(call, call.resolve(named)) : nearestTaskFile(call, folder, NAMES, parseYaml);
  if (!taskfile || call.has("-g")) return;
  const words = call.operands.map(({ text }) => text);
  const passed = words.splice(call.dashesAt ?? words.length);
  const given: Variables = new Map([
    ["CLI_ARGS", passed.map(quoted).join(" ")],
    ["ROOT_DIR", taskfile.folder],
    ["USER_WORKING_DIR", call.run.cwd],
    ["TASK_EXE", "task"],
  ]);
  for (const word of words) if (word.includes("=")) given.set(word.split("=", 1)[0], word.slice(word.indexOf("=") + 1));
  const runner = new TaskRunner(call, given);
  const root = runner.open(taskfile, named && call.has("-d") ? folder : taskfile.folder);
  const names = words.filter((word) => !word.includes("="));
  for (const name of names.length > 0 ? names : ["default"]) runner.run(root, name, new Map());
}

/** The Taskfile that a path names, itself or as its folder. */
function taskfileAt(call: Invocation, path: string): TaskFile<unknown> | undefined {
  for (const file of [path, ...NAMES.map((name) => `${path}/${name}`)]) {
    const found = readTaskFile(call, file, parseYaml);
    if (found) return found;
  }
}

function entriesOf(table: unknown): [string, unknown][] {
  return typeof table === "object" && table !== null ? Object.entries(table) : [];
}

/** The items of a list, where one item may stand for a list of one. */
function itemsIn(list: unknown): unknown[] {
  return Array.isArray(list) ? list : list === undefined || list === null ? [] : [list];
}

function isForWindows(item: unknown): boolean {
  const platforms = stringsIn(memberOf(item, "platforms"));
  return platforms.length > 0 && platforms.every((name) => name.startsWith("windows"));
}

class TaskRunner {
  /** A task that calls itself is not entered again. */
  readonly #running: unknown[] = [];

  /** `given` are the variables of the command line. */
  constructor(readonly call: Invocation, readonly given: Variables) {}

  open(taskfile: TaskFile<unknown>, cwd: string, parent?: Module, include?: unknown): Module {
    const variables = new Map(parent?.variables ?? this.given).set("TASKFILE_DIR", taskfile.folder);
    const module = { taskfile, cwd, variables, environment: new Map(parent?.environment), parent };
    this.#define(memberOf(taskfile.content, "env"), module, module.environment);
    this.#define(memberOf(include, "vars"), module, variables);
    this.#define(memberOf(taskfile.content, "vars"), module, variables, parent ? undefined : this.given);
    return module;
  }

  /** Runs a task with the variables that its caller passes, and returns whether there is one of that name. */
  run(module: Module, name: string, passed: Variables, depth = this.#running.length): boolean {
    const { content, file, folder } = module.taskfile;
    spendOn(name, this.call, depth);
    if (name[0] === ":") {
      return this.run(module.parent ?? module, module.parent ? name : name.slice(1), passed, depth + 1);
    }
    const tasks = entriesOf(memberOf(content, "tasks"));
    spendOn(" ".repeat(tasks.length), this.call);
    const own = tasks.find(([key]) => key === name) ??
      tasks.find(([key, task]) => stringsIn(memberOf(task, "aliases")).includes(name) || matchOf(key, name));
    if (own) return this.#runTask(module, name, own, passed), true;
    return entriesOf(memberOf(content, "includes")).some(([namespace, include]) => {
      const prefix = [namespace, ...stringsIn(memberOf(include, "aliases"))].find((each) =>
        `${name}:`.startsWith(`${each}:`)
      );
      if (prefix === undefined && memberOf(include, "flatten") !== true) return false;
      const path = this.#text(memberOf(include, "taskfile") ?? include, module);
      const taskfile = taskfileAt(this.call, resolvePath(folder, path));
      for (let outer: Module | undefined = module; outer; outer = outer.parent) {
        if (!taskfile || outer.taskfile.file === taskfile.file) return false;
      }
      const dir = memberOf(include, "dir");
      const cwd = dir === undefined ? module.cwd : resolvePath(dirname(file), this.#text(dir, module));
      const rest = prefix === undefined ? name : name.slice(prefix.length + 1) || "default";
      return this.run(this.open(taskfile!, cwd, module, include), rest, passed, depth + 1);
    });
  }

  #runTask(module: Module, name: string, [key, task]: [string, unknown], passed: Variables): void {
    if (this.#running.includes(task) || isForWindows(task)) return;
    this.#running.push(task);
    const variables = new Map([...module.variables, ...passed, ["TASK", name]]);
    const scope = { ...module, variables, environment: new Map(module.environment) };
    const match = matchOf(key, name);
    if (match !== undefined) variables.set("MATCH", match);
    scope.cwd = resolvePath(module.cwd, this.#text(memberOf(task, "dir") ?? ".", scope));
    this.#define(memberOf(task, "vars"), scope, variables);
    this.#define(memberOf(task, "env"), scope, scope.environment);
    const isShort = typeof task === "string" || Array.isArray(task);
    const commands = itemsIn(isShort ? task : memberOf(task, "cmds") ?? memberOf(task, "cmd"));
    const deferred = commands.map((each) => memberOf(each, "defer")).reverse();
    const dependencies = itemsIn(memberOf(task, "deps")).map((each) =>
      typeof each === "string" ? { task: each } : each
    );
    const checks = ["preconditions", "status"].flatMap((part) => itemsIn(memberOf(task, part)));
    for (const step of [...dependencies, ...checks, ...commands, ...deferred]) {
      const loop = memberOf(step, "for");
      for (const item of loop === undefined ? [undefined] : this.#itemsOfLoop(loop, scope)) {
        if (item !== undefined) variables.set(String(memberOf(loop, "as") ?? "ITEM"), item);
        if (!isForWindows(step)) this.#runStep(step, scope, module, key);
      }
    }
    this.#running.pop();
  }

  #runStep(step: unknown, scope: Module, module: Module, name: string): void {
    const task = memberOf(step, "task");
    if (task !== undefined) {
      const passed: Variables = new Map();
      this.#define(memberOf(step, "vars"), scope, passed);
      return void this.run(module, this.#text(task, scope), passed);
    }
    const command = memberOf(step, "cmd") ?? memberOf(step, "sh") ?? step;
    if (typeof command !== "string") return;
    const environment: Record<string, Value> = {};
    for (const [name, text] of scope.environment) environment[name] = { text: spendOn(text, this.call) };
    const source = { file: scope.taskfile.file, name };
    this.call.shell({ text: this.#text(command, scope) }, { cwd: scope.cwd, environment, source });
  }

  #itemsOfLoop(loop: unknown, scope: Module): string[] {
    if (Array.isArray(loop)) return loop.map((item) => this.#text(item, scope));
    const name = memberOf(loop, "var");
    const separator = memberOf(loop, "split");
    if (typeof name !== "string") return [UNKNOWN];
    return this.#variable(name, scope).split(typeof separator === "string" ? separator : /\s+/).filter(Boolean);
  }

  /** Evaluates a table of variables in order, except those that are `fixed`. */
  #define(table: unknown, scope: Module, into: Variables, fixed?: Variables): void {
    for (const [name, value] of entriesOf(table)) {
      const code = memberOf(value, "sh");
      const options = { cwd: scope.cwd, source: { file: scope.taskfile.file, name: "vars" } };
      const text = code === undefined
        ? itemsIn(value).map((item) => this.#text(item, scope)).join(" ")
        : outputOf(this.call, this.#text(code, scope), options);
      if (!fixed?.has(name)) into.set(name, spendOn(text, this.call));
    }
  }

  #variable(name: string, { variables, environment }: Module): string {
    return spendOn(variables.get(name) ?? environment.get(name) ?? this.call.variable(name).text, this.call);
  }

  #text(template: unknown, scope: Module): string {
    if (typeof template === "object") return UNKNOWN;
    // A name with one `*` has one match.
    const text = spendOn(String(template), this.call).replaceAll("index .MATCH 0", ".MATCH");
    return rendered(text, (name) => this.#variable(name, scope));
  }
}

/** What the first `*` in a task's name stands for, if the name matches. */
function matchOf(key: string, name: string): string | undefined {
  if (!key.includes("*") || !matchesWildcard(key, name)) return undefined;
  const [before, after, ...more] = key.split("*");
  return more.length > 0 ? UNKNOWN : name.slice(before.length, name.length - after.length);
}
