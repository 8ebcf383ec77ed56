import type { Workspace } from "../../../../gate/mod.ts";
import type { Finding } from "../../../cli/finding.ts";
import { repositoryAt } from "./repository.ts";
import { checkSharedRules } from "./rules.ts";
import { checkSharedWiring } from "./wiring.ts";

/** Checks what a teammate gets with a clone. Nothing of this machine counts, and nothing is run or written. */
export async function examineRepository(workspace: Workspace): Promise<Finding[]> {
  const repository = await repositoryAt(workspace);
  const { rulesIn, findings } = await checkSharedRules(repository);
  const unlisted: Finding = {
    level: "WARN",
    check: "tools",
    message: "git cannot list the files here, so only the top folder is checked.",
    fix: "Run it in a git checkout, as the user who owns it.",
  };
  return [...repository.isListed ? [] : [unlisted], ...findings, ...checkSharedWiring(repository, rulesIn)];
}
