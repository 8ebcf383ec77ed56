import { claude } from "../../../gate/mod.ts";
import {
  actionOf,
  eventOfExample,
  eventsOf,
  exampleHost,
  type Folders,
  judge,
  prove,
  type Rule,
  type RuleSet,
  validate,
} from "../../../rules/mod.ts";

/** Why the rule cannot be relied on: it is not valid, or it fails one of its examples. */
export async function flawOf(rule: Rule): Promise<string | undefined> {
  const [problem] = validate(JSON.stringify({ rules: [rule] }), claude).problems;
  if (problem) return problem.replace(/^\d+:\d+: /, "");
  const failed = (await prove(rule, claude)).find((trial) => trial.failure);
  return failed && `on ${JSON.stringify(failed.example)}, ${failed.failure}`;
}

/**
 * The ids of the rules in force that already do all that this rule would, if there are such. `folders` are the real
 * ones, where those rules' globs start.
 */
export async function enforcersOf(rule: Rule, inForce: RuleSet, folders: Folders): Promise<string[] | undefined> {
  const action = actionOf(rule);
  const ids = new Set<string>();
  for (const example of rule.examples?.stops ?? []) {
    const host = exampleHost(typeof example === "string" ? {} : example.given, folders);
    const { hits } = await judge(eventOfExample(example, eventsOf(rule)[0], folders, claude), inForce, host);
    const hit = hits.find(({ rule: other }) =>
      !other.shadow &&
      (action === "run" ? other.run === rule.run : actionOf(other) === action || other.deny !== undefined)
    );
    if (!hit) return undefined;
    ids.add(hit.rule.id);
  }
  return [...ids];
}
