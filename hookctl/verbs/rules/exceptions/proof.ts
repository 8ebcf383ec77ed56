import { claude, type Workspace } from "../../../../gate/mod.ts";
import { type ActiveRule, type Condition, type Example, prove, type Trial } from "../../../../rules/mod.ts";
import { proveInProject } from "../../../proof/examples.ts";
import { withExceptions } from "./trial.ts";

export interface Proof {
  /** The trials of the rule's own examples, respelled and chained, that still stop. */
  held: number;
  /** The examples that would pass, as they stand or respelled. */
  lost: Example[];
  /** A chain of the excepted call and one of those examples that would pass. */
  leak?: Example;
}

/** Tries what a rule still stops under new exceptions. `command` is a call that they let through. */
export async function proveException(
  rule: ActiveRule,
  exceptions: Condition[],
  command: string | undefined,
  workspace: Workspace,
): Promise<Proof> {
  const narrowed = withExceptions(rule, exceptions);
  const trialsOf = async (tried: ActiveRule, example: Example): Promise<Trial[]> => {
    const alone = { ...tried, examples: { stops: [example] } };
    const trials = await (rule.layer === "built-in" ? prove(alone, claude) : proveInProject(alone, workspace));
    return trials.filter(({ shouldFire }) => shouldFire);
  };
  const holding = (trials: Trial[]): number => trials.filter(({ failure }) => !failure).length;

  const proof: Proof = { held: 0, lost: [] };
  for (const example of rule.examples?.stops ?? []) {
    // An example that an earlier exception lets through is not held against this one.
    const [before, after] = [holding(await trialsOf(rule, example)), holding(await trialsOf(narrowed, example))];
    proof.held += after;
    if (after < before) proof.lost.push(example);
    const whole = typeof example === "string" ? { command: example } : example;
    if (after < before || after === 0 || command === undefined || whole.command === undefined) continue;
    for (const chain of [`(\n${command}\n) && ${whole.command}`, `${whole.command}\n${command}`]) {
      const [{ failure }] = await trialsOf(narrowed, { ...whole, command: chain });
      if (failure) proof.leak ??= chain;
      else proof.held++;
    }
  }
  return proof;
}
