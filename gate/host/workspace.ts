import { resolvePath } from "../../lexer/mod.ts";
import { attempt } from "../system/files.ts";

/** The folders that hookctl works with. */
export interface Workspace {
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
export async function findWorkspace(cwd: string): Promise<Workspace> {
  const folder = (variable: string): string | undefined => {
    const path = Deno.env.get(variable);
    return path ? resolvePath(cwd, path) : undefined;
  };
  const home = folder("HOME") ?? await (await import("./look-ups.ts")).homeOfAccount();
  const config = folder("CLAUDE_CONFIG_DIR") ?? resolvePath(home, ".claude");
  const project = folder("CLAUDE_PROJECT_DIR") ?? await (await import("./look-ups.ts")).topLevel(cwd) ?? cwd;
  const systemTemp = Deno.build.os === "darwin"
    ? ["/private/tmp", "/var/folders", "/private/var/folders"]
    : ["/dev/shm"];
  const temp = [folder("TMPDIR") ?? "/tmp", "/tmp", "/var/tmp", ...systemTemp];
  const realPaths = new Map<string, string>();
  for (const path of [project, config, home, temp[0]]) {
    const real = attempt(() => Deno.realPathSync(path));
    if (real && real !== path) realPaths.set(path, real);
  }
  const userRules = resolvePath(config, "hookctl");
  const projectRules = resolvePath(project, ".claude/hookctl");
  return { home, config, project, cwd, temp, userRules, projectRules, state: `${userRules}/state`, realPaths };
}

/** Where one of those folders really lies. */
export function realFolder(folder: string, { realPaths }: Workspace): string {
  return realPaths.get(folder) ?? folder;
}
