import type { Value } from "../effects/value.ts";
import type { Invocation } from "../programs/program.ts";
import { parseJsonc } from "../text/jsonc.ts";
import { matchesWildcard } from "../text/wildcard.ts";
import { runPackageScript, runWithArguments } from "./package-json.ts";
import { memberOf, nearestTaskFile, readTaskFile, spendOn, stringsIn } from "./task-file.ts";

/** Follows `deno task` into the task and those that it depends on, or else into a package.json script. */
export function runDenoTask(call: Invocation): void {
  const [wanted, ...extra] = call.operands;
  if (!wanted) return;
  if (call.has("--eval")) return void call.shell(wanted, { cwd: call.value("--cwd") });
  const named = call.value("--config");
  const config = named
    ? readTaskFile(call, call.resolve(named), parseJsonc)
    : nearestTaskFile(call, call.resolve("."), ["deno.json", "deno.jsonc"], parseJsonc);
  const tasks = memberOf(config?.content, "tasks");
  const done = new Set<string>();
  const runTask = (name: string, words: Value[], depth: number): void => {
    if (done.has(name)) return;
    done.add(spendOn(name, call, depth));
    const task = memberOf(tasks, name);
    if (task === undefined) return void runPackageScript(call, [{ text: name }, ...words]);
    for (const each of stringsIn(memberOf(task, "dependencies"))) runMatching(each, [], depth + 1);
    const command = memberOf(task, "command") ?? task;
    const options = { cwd: call.value("--cwd") ?? config!.folder, source: { file: config!.file, name } };
    if (typeof command === "string") runWithArguments(call, command, words, options);
  };
  const runMatching = (pattern: string, words: Value[], depth: number): void => {
    const names = pattern.includes("*") ? Object.keys(tasks ?? {}) : undefined;
    for (const name of names?.filter((each) => matchesWildcard(pattern, spendOn(each, call))) ?? [pattern]) {
      runTask(name, words, depth);
    }
  };
  runMatching(wanted.text, extra, 0);
}
