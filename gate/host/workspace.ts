import { dirname, isInside, pathsUpFrom, type Project, resolvePath } from "../../lexer/mod.ts";
import type { HookEvent } from "../../rules/mod.ts";
import type { Agent } from "../agents/agent.ts";
import { sessionFolders } from "../store/session-folders.ts";
import { attempt } from "../system/files.ts";
import { type Environment, runBriefly } from "../system/spawn.ts";
import { worktreesOf } from "./repository.ts";

/** Where a folder keeps its rule files. */
export const RULES = ".claude/hookctl";

/** The folders and the environment that hookctl works in. The gate and the verbs find them in the same way. */
export interface Workspace extends Project {
  env: Environment;
  home: string;
  /** Claude Code's user folder. */
  config: string;
  cwd: string;
  /** The folder that the session was started in. For a verb, the working folder. */
  start: string;
  /** The main checkout, if the project is a linked worktree. */
  mainCheckout?: string;
  temp: string[];
  /** The user's rule files. */
  userRules: string;
  /** The rule files at the project's root. */
  projectRules: string;
  /** Trust records, the log, and the last valid version of each rule file. */
  state: string;
  /** The real paths of those of `home`, `config`, `project` and `temp` that lead through a symlink. */
  realPaths: Map<string, string>;
}

/**
 * Finds the folders, for an event or for a verb. It looks all over the disk, so it comes before permissions are
 * narrowed.
 */
export async function findWorkspace(
  cwd: string,
  env: Environment,
  agent: Agent,
  event?: HookEvent,
): Promise<Workspace> {
  const folder = (path: string | undefined): string | undefined => path ? resolvePath(cwd, path) : undefined;
  const home = folder(env.HOME) ?? await homeOfAccount(env);
  const config = folder(env.CLAUDE_CONFIG_DIR) ?? resolvePath(home, ".claude");
  const systemTemp = Deno.build.os === "darwin"
    ? ["/private/tmp", "/var/folders", "/private/var/folders"]
    : ["/dev/shm"];
  const temp = [folder(env.TMPDIR) ?? "/tmp", "/tmp", "/var/tmp", ...systemTemp];
  const given = folder(event?.start ?? agent.startFolder(env)) ?? cwd;
  const realPaths = new Map<string, string>();
  const real = (path: string): string => {
    const found = realPaths.get(path) ?? attempt(() => Deno.realPathSync(path)) ?? path;
    if (found !== path) realPaths.set(path, found);
    return found;
  };
  const [realStart, realHome, realTemp] = [given, home, temp[0], config].map(real);
  // A home folder that is a dotfiles repository must not become the project of every folder below it.
  const isShared = (path: string): boolean => isInside(realHome, path) || path === realTemp || temp.includes(path);
  const { root, git } = rootOf(realStart, isShared);

  // The root keeps the spelling of the start folder, unless a symlink leads into the middle of the repository.
  const below = realStart.slice(root.length);
  const spelled = given.slice(0, given.length - below.length);
  const project = given === realStart ? root : given.endsWith(below) && real(spelled) === root ? spelled : root;
  const start = project + below;
  const { main, others } = git ? worktreesOf(root, git.isFile) : { main: undefined, others: [] as string[] };
  const userRules = resolvePath(config, "hookctl");
  const workspace: Workspace = {
    env: { ...env, ...agent.variables(start) },
    home,
    config,
    cwd,
    start,
    project,
    worktrees: others,
    mainCheckout: main,
    addedFolders: [],
    globRoots: [],
    temp,
    userRules,
    projectRules: resolvePath(project, RULES),
    state: `${userRules}/state`,
    realPaths,
  };
  const added = [...agent.configuredFolders(workspace), ...event ? await sessionFolders(event, agent, workspace) : []];
  const addedFolders = [...new Set(added.flatMap((path) => realDirectory(path) ?? []))]
    .filter((path) => !isShared(path) && path !== root && !others.includes(path));
  const ruled = foldersToStart(workspace).filter((path) =>
    path === project || path === start || realDirectory(`${path}/${RULES}`)
  );
  return { ...workspace, addedFolders, globRoots: [...new Set([...ruled, ...addedFolders])] };
}

/** Where one of the workspace's folders really lies. */
export function realFolder(folder: string, { realPaths }: Workspace): string {
  return realPaths.get(folder) ?? folder;
}

/** The folders from the project's root down to the start folder. */
export function foldersToStart({ project, start }: Workspace): string[] {
  return [project, ...pathsUpFrom(start).filter((path) => path.length > project.length).reverse()];
}

/** The nearest folder with a `.git`; without one, the outermost with rule files; else the start folder itself. */
function rootOf(start: string, isShared: (path: string) => boolean): { root: string; git?: Deno.FileInfo } {
  const candidates = [start];
  while (!isShared(candidates.at(-1)!) && !isShared(dirname(candidates.at(-1)!))) {
    candidates.push(dirname(candidates.at(-1)!));
  }
  for (const root of candidates) {
    const git = attempt(() => Deno.statSync(`${root}/.git`));
    if (git) return { root, git };
  }
  return { root: candidates.findLast((path) => path === start || realDirectory(`${path}/${RULES}`))! };
}

function realDirectory(path: string): string | undefined {
  return attempt(() => Deno.statSync(path).isDirectory ? Deno.realPathSync(path) : undefined);
}

async function homeOfAccount(env: Environment): Promise<string> {
  const home = (await runBriefly("sh", ["-c", 'eval "echo ~$(command -p id -un)"'], env, 1000))?.stdout.trim();
  return home?.[0] === "/" ? home : "/nonexistent";
}
