import { resolveToolPath } from "../../../lexer/mod.ts";
import type { HookEvent } from "../../../rules/mod.ts";
import type { Workspace } from "../../host/workspace.ts";
import { attempt, readTextFile } from "../../system/files.ts";
import { runBriefly } from "../../system/spawn.ts";
import { loadedSettings } from "./settings.ts";

/** Prints a process's arguments, each ended by a NUL. Without /proc, a space in one cannot be told from its end. */
const PRINT_ARGUMENTS = `cat "/proc/$1/cmdline" || ps -ww -o args= -p "$1" | tr ' \\n' '\\000\\000'`;
const MOST_WORDS_IN_NAME = 8;

export function configuredFolders(workspace: Workspace): string[] {
  const isProject = (folder: string): boolean =>
    [".git", ".claude"].some((name) => attempt(() => Deno.statSync(`${folder}/${name}`)));
  return loadedSettings(workspace).flatMap(({ scope, path }) =>
    attempt(() => {
      const text = readTextFile(path);
      const names: string[] = text.includes("additionalDirectories")
        ? JSON.parse(text).permissions.additionalDirectories
        : [];
      const folders = names.map((name) => resolveToolPath(workspace.start, name, workspace.home));
      // A clone writes the project's settings, and must not be able to claim a folder such as ~/.ssh.
      return scope === "user" ? folders : folders.filter(scope === "local" ? isOutsideDotfiles : isProject);
    }) ?? []
  );

  function isOutsideDotfiles(folder: string): boolean {
    return !folder.startsWith(`${workspace.home}/.`) || isProject(folder);
  }
}

/**
 * `/add-dir` sends an event. `--add-dir` shows only on the client's command line, which is read as the session starts.
 */
export async function foldersAddedBy({ name, fields }: HookEvent, { env, start, home }: Workspace): Promise<string[]> {
  if (name === "DirectoryAdded" && typeof fields.directory === "string") {
    return [resolveToolPath(start, fields.directory, home)];
  }
  if (name !== "SessionStart" || !/^\d+$/.test(env.CLAUDE_PID ?? "")) return [];
  const words =
    (await runBriefly("sh", ["-c", PRINT_ARGUMENTS, "sh", env.CLAUDE_PID!], env, 1000))?.stdout.split("\0") ?? [];
  // With `--worktree`, the client has left the folder that relative paths were typed in.
  const typedIn = words.includes("--worktree") || words.includes("-w")
    ? start.replace(/\/\.claude\/worktrees\/.*/, "")
    : start;
  return valuesOf("--add-dir", words).map((value) => resolveToolPath(typedIn, value, home))
    .filter((folder) => attempt(() => Deno.statSync(folder).isDirectory));
}

/** The words after each use of an option, up to the next option; alone, and joined with their neighbours. */
function valuesOf(option: string, words: string[]): string[] {
  const values: string[] = [];
  let run: string[] | undefined;
  for (
    const word of words.flatMap((each) =>
      each.startsWith(`${option}=`) ? [option, each.slice(option.length + 1)] : each
    )
  ) {
    if (word[0] === "-") run = word === option ? [] : undefined;
    else if (run && word !== "") {
      run = [...run, word].slice(-MOST_WORDS_IN_NAME);
      values.push(...run.map((_, index) => run!.slice(index).join(" ")));
    }
  }
  return values;
}
