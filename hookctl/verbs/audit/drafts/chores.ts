import type { Example } from "../../../../rules/mod.ts";
import type { Chore } from "../intent.ts";
import { type Draft, type DraftContext, idOf, listed } from "./draft.ts";
import { globsOf, sampleOf } from "./globs.ts";

/** Nothing, when the commands belong to one project or folder and the rule would run them everywhere. */
export function draftChore(chore: Chore, context: DraftContext): Draft | undefined {
  const { moment, commands, paths } = chore;
  const { layer, folder, isPartial } = context.reach;
  const isPerFile = commands.every((command) => command.includes("{file}"));
  if ((layer === "user" || isPartial) && !(isPerFile && paths.length)) return undefined;
  // One command's change of folder must not reach the next.
  const steps = commands.map((command) => commands.length > 1 && command.startsWith("cd ") ? `(${command})` : command);
  const run = [...chore.folder ? [`cd ${chore.folder}`] : [], ...steps].join(" && ");
  const names = listed(commands.map((command) => command.replace(" {file}", "")));
  const name = commands[0].replace(" {file}", "").split(" ").slice(0, 3).join(" ");
  if (moment === "stop") {
    const examples = {
      stops: [{ fields: { stop_hook_active: false } }],
      passes: [{ fields: { stop_hook_active: true } }],
    };
    const rule = {
      id: idOf(name, "before stop"),
      on: "Stop",
      unless: { fields: { stop_hook_active: true } },
      run,
      examples,
    };
    return { rule, summary: `runs ${names} before the agent finishes`, permissions: [] };
  }
  const resolved = paths.map((path) => globsOf(path, context));
  if (resolved.some((globs) => !globs.length)) return undefined;
  const globs = paths.length ? resolved.flat() : [`${folder}**`];
  const edit = (path: string): Example => ({ tool: "Write", input: { file_path: path, content: "x" } });
  const rule = {
    id: idOf(name, "after edit"),
    on: "PostToolUse",
    when: { writes: globs.length === 1 ? globs[0] : globs },
    run,
    feedback: true,
    examples: { stops: [edit(sampleOf(globs[0]))], passes: [edit("/tmp/elsewhere")] },
  };
  return { rule, summary: `runs ${names} after edits${paths.length ? ` to ${listed(paths)}` : ""}`, permissions: [] };
}
