import { resolvePath } from "../../lexer/mod.ts";
import type { Agent } from "../agents/agent.ts";
import { attempt } from "../system/files.ts";
import { type Environment, runBriefly } from "../system/spawn.ts";
import { runGit } from "./run-git.ts";

const LOOK_UP_MILLISECONDS = 1000;

/** The folders and the environment that hookctl works in. */
export interface Workspace {
  env: Environment;
  home: string;
  /** Claude Code's user folder. */
  config: string;
  project: string;
  cwd: string;
  temp: string[];
  /** The user's rule files. */
  userRules: string;
  projectRules: string;
  /** Trust records, the log, and the last valid version of each rule file. */
  state: string;
  /** The real paths of those of `home`, `config`, `project` and `temp` that lead through a symlink. */
  realPaths: Map<string, string>;
}

/** Finds the folders. It resolves symlinks, so it comes before the permissions are narrowed. */
export async function findWorkspace(cwd: string, env: Environment, agent: Agent): Promise<Workspace> {
  const folder = (path: string | undefined): string | undefined => path ? resolvePath(cwd, path) : undefined;
  const home = folder(env.HOME) ?? await homeOfAccount(env);
  const config = folder(env.CLAUDE_CONFIG_DIR) ?? resolvePath(home, ".claude");
  const project = folder(agent.startFolder(env)) ?? await topLevel(cwd, env) ?? cwd;
  const systemTemp = Deno.build.os === "darwin"
    ? ["/private/tmp", "/var/folders", "/private/var/folders"]
    : ["/dev/shm"];
  const temp = [folder(env.TMPDIR) ?? "/tmp", "/tmp", "/var/tmp", ...systemTemp];
  const realPaths = new Map<string, string>();
  for (const path of [project, config, home, temp[0]]) {
    const real = attempt(() => Deno.realPathSync(path));
    if (real && real !== path) realPaths.set(path, real);
  }
  const userRules = resolvePath(config, "hookctl");
  const projectRules = resolvePath(project, ".claude/hookctl");
  return {
    env: { ...env, ...agent.variables(project) },
    home,
    config,
    project,
    cwd,
    temp,
    userRules,
    projectRules,
    state: `${userRules}/state`,
    realPaths,
  };
}

/** Where one of those folders really lies. */
export function realFolder(folder: string, { realPaths }: Workspace): string {
  return realPaths.get(folder) ?? folder;
}

async function topLevel(cwd: string, env: Environment): Promise<string | undefined> {
  const answer = await runGit(cwd, ["rev-parse", "--show-toplevel"], env, LOOK_UP_MILLISECONDS);
  return answer?.code === 0 ? answer.stdout.slice(0, -1) : undefined;
}

async function homeOfAccount(env: Environment): Promise<string> {
  const home = (await runBriefly("sh", ["-c", 'eval "echo ~$(id -un)"'], env, LOOK_UP_MILLISECONDS))?.stdout.trim();
  return home?.[0] === "/" ? home : "/nonexistent";
}
