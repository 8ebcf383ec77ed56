import { claude, LocalHost, type Workspace } from "../../gate/mod.ts";
import { excerpt, type Folders, prove, type Rule } from "../../rules/mod.ts";

export interface Proof {
  trials: number;
  /** What went wrong in each failed trial. */
  failures: string[];
  hasBothWays: boolean;
}

/** Tries a rule's examples in a made-up project. With a workspace, they may lean on one of its scripts instead. */
export async function proofOf(rule: Rule, folders: Folders, workspace?: Workspace): Promise<Proof> {
  let trials = await prove(rule, claude, folders);
  if (workspace && trials.some(({ failure }) => failure)) {
    const inProject = await prove(rule, claude, folders, new LocalHost(workspace));
    if (!inProject.some(({ failure }) => failure)) trials = inProject;
  }
  const failures = trials.filter(({ failure }) => failure).map(({ example, variant, failure }) => {
    const shown = typeof example === "string" ? example : example.command ?? JSON.stringify(example);
    return `${failure}${variant ? ` (as ${variant})` : ""}: ${excerpt(shown)}`;
  });
  const { stops = [], passes = [] } = rule.examples ?? {};
  return { trials: trials.length, failures, hasBothWays: stops.length > 0 && (!rule.when || passes.length > 0) };
}
