import { isInside } from "../../lexer/mod.ts";
import { privilegesOf, type RuleFile } from "../../rules/mod.ts";
import { realFolder, type Workspace } from "../host/workspace.ts";
import { attempt, nameFor, writeAtomically } from "../system/files.ts";

/** What the user has trusted in one rule file. Each file has its own record, so that no two writers share one. */
interface TrustRecord {
  version: 1;
  path: string;
  trusted: string[];
}

/** A project is the same project through a symlink. */
function keyOf(path: string, workspace: Workspace): string {
  const { project } = workspace;
  return isInside(path, project) ? realFolder(project, workspace) + path.slice(project.length) : path;
}

function recordPath(key: string, { state }: Workspace): string {
  return `${state}/trust/${nameFor(key)}.json`;
}

/** The same file in each of these work trees. */
function copiesOf(path: string, worktrees: string[], { project }: Workspace): string[] {
  return isInside(path, project) ? worktrees.map((worktree) => worktree + path.slice(project.length)) : [];
}

/**
 * What is trusted in a project's rule file, here or in the main checkout. A record that cannot be read trusts nothing.
 */
export function trustedIn(path: string, workspace: Workspace): string[] {
  const { mainCheckout } = workspace;
  return [keyOf(path, workspace), ...copiesOf(path, mainCheckout ? [mainCheckout] : [], workspace)].flatMap((key) => {
    const record = attempt((): TrustRecord => JSON.parse(Deno.readTextFileSync(recordPath(key, workspace))));
    return record?.path === key && Array.isArray(record.trusted) ? record.trusted : [];
  });
}

/** Withdraws all trust from a rule file, in every work tree. */
export function revokeTrust(path: string, workspace: Workspace): void {
  for (const each of [path, ...copiesOf(path, workspace.worktrees, workspace)]) setTrusted(each, [], workspace);
}

/**
 * Trusts `added` in a project's rule file whose whole content is now `content`. What else is in it stays as trusted or
 * untrusted as it was, and what is no longer in it is forgotten.
 */
export function trust(path: string, content: RuleFile, added: RuleFile, workspace: Workspace): void {
  const granted = new Set([...trustedIn(path, workspace), ...privilegesOf(added)]);
  setTrusted(path, privilegesOf(content).filter((privilege) => granted.has(privilege)), workspace);
}

export function setTrusted(path: string, trusted: string[], workspace: Workspace): void {
  const record: TrustRecord = { version: 1, path: keyOf(path, workspace), trusted };
  writeAtomically(recordPath(record.path, workspace), `${JSON.stringify(record)}\n`, 0o600);
}
