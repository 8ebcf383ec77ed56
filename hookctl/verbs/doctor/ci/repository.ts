import { runGit, type Workspace } from "../../../../gate/mod.ts";
import { pathsUpFrom, resolvePath } from "../../../../lexer/mod.ts";

const GIT_MILLISECONDS = 60_000;
const RULES_OR_SETTINGS = /^(.*)\/\.claude(?:$|\/(?:hookctl(?:$|\/)|settings(?:\.local)?\.json$))/s;

export interface Repository {
  /** The root, then each folder with rules or settings of its own, as a new user's session there would find them. */
  workspaces: Workspace[];
  /** Git has said which files there are. */
  isListed: boolean;
  /** Whether git tracks a file in a dot-folder, or would. */
  isShared(path: string): boolean;
}

export async function repositoryAt({ project, state, ...rest }: Workspace): Promise<Repository> {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ":(glob)**/.*", ":(glob)**/.*/**"];
  const listing = await runGit(project, args, rest.env, GIT_MILLISECONDS);
  const isListed = listing?.code === 0;
  const listed = new Set(
    isListed ? listing.stdout.split("\0").filter(Boolean).map((name) => resolvePath(project, name)) : [],
  );
  const folders = new Set([project, ...[...listed].flatMap((path) => RULES_OR_SETTINGS.exec(path)?.[1] ?? [])]);
  // No such folder exists.
  const config = `${state}/new-user`;
  const ofNobody = { config, userRules: `${config}/hookctl`, env: {}, mainCheckout: undefined, addedFolders: [] };
  return {
    workspaces: [...folders].filter((folder) => folder.length >= project.length)
      .map((start) => ({ ...rest, ...ofNobody, project, state, start, cwd: start })),
    isListed,
    // Of a submodule or a linked folder, git lists only the top.
    isShared: (path) => isListed ? pathsUpFrom(path).some((each) => listed.has(each)) : !/\.local\.jsonc?$/.test(path),
  };
}
