import { runGit, type Workspace } from "../../../../gate/mod.ts";
import { relative } from "../../../../lexer/mod.ts";
import type { SettingsFile } from "../settings/read.ts";
import type { Lint } from "./lint.ts";

const GIT_MILLISECONDS = 3000;

/** The personal settings file must stay out of commits. */
export async function lintLocalFile(file: SettingsFile, { project, env }: Workspace): Promise<Lint[]> {
  if (file.scope !== "local" || !file.exists) return [];
  const name = relative(project, file.path);
  // Git answers 1 for a file that it does not ignore, as any tracked one, and 128 outside a repository.
  if ((await runGit(project, ["check-ignore", "-q", name], env, GIT_MILLISECONDS))?.code !== 1) return [];
  const isTracked = Boolean((await runGit(project, ["ls-files", name], env, GIT_MILLISECONDS))?.stdout);
  return [{
    check: "local-not-ignored",
    path: [],
    problem: `this personal file is ${isTracked ? "tracked" : "not ignored"} by git.`,
    fix: `Add \`${name}\` to .gitignore${isTracked ? `, and run \`git rm --cached ${name}\`` : ""}.`,
  }];
}
