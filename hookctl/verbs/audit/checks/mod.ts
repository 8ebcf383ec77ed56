import { type Rule, warningOn } from "../../../../rules/mod.ts";
import type { DraftFile, Entry } from "../draft-file.ts";
import { type Draft, isFault, type Problem } from "../draft.ts";
import type { Project } from "../project.ts";
import { enforcersOf, exampleProblems } from "./examples.ts";
import { falseAlarms, pastHits } from "./false-alarms.ts";
import { globProblems, programProblems, withAllPaths } from "./project.ts";
import { safetyProblems } from "./safety.ts";

export interface Checked extends Entry {
  /** `applied` is for a rule that a rule file already holds. */
  status: "sound" | "faulty" | "applied";
}

export interface Review {
  /** The faults of the draft as a whole. */
  problems: Problem[];
  entries: Checked[];
}

/** Runs every check on every rule of a draft. It writes nothing, and runs none of the draft's commands. */
export async function review({ problems, entries }: DraftFile, project: Project): Promise<Review> {
  const { workspace, sources, loaded, examiner } = project;
  const whole = await withAllPaths(project);
  const drafts = entries.flatMap(({ draft }) => draft ?? []);
  const alarms = await falseAlarms(drafts, sources, examiner);
  const past = await pastHits(drafts, workspace);
  const checked: Checked[] = [];
  for (const entry of entries) {
    const { draft } = entry;
    const namesake = loaded.sources.flatMap(({ content }) => content.rules ?? []).find(({ id }) => id === entry.id);
    if (draft && namesake && isSameRule(namesake, draft.rule)) {
      checked.push({ ...entry, status: "applied", problems: [] });
      continue;
    }
    const found = [...entry.problems];
    if (namesake) {
      found.push({
        level: "fault",
        check: "id",
        message: "Another rule has this id.",
        fix: "Choose another. A draft never replaces a rule.",
      });
    }
    if (draft) {
      const enforcers = await enforcersOf(draft.rule, loaded.ruleSet, examiner);
      found.push(
        ...await safetyProblems(draft, sources, loaded.ruleSet, examiner),
        ...await exampleProblems(draft.rule, examiner),
        ...alarms.get(draft.rule.id)!,
        ...past.has(draft.rule.id) ? [past.get(draft.rule.id)!] : [],
        ...globProblems(draft, whole),
        ...await programProblems(draft, whole),
        ...scopeProblems(draft, enforcers),
      );
    }
    checked.push({ ...entry, status: found.some(isFault) ? "faulty" : "sound", problems: found });
  }
  return { problems, entries: checked };
}

export function isSameRule(one: Rule, other: Rule): boolean {
  const behaviourOf = ({ on, when, unless, run, context, ask }: Rule): string =>
    JSON.stringify([on, when, unless, run, context, ask === undefined]);
  return behaviourOf(one) === behaviourOf(other);
}

function scopeProblems({ rule, origin }: Draft, enforcers: string[] | undefined): Problem[] {
  const problems: Problem[] = [];
  const warn = (message: string, fix: string): number =>
    problems.push({ level: "warning", check: "scope", message, fix });
  const slip = warningOn(rule);
  if (slip) problems.push({ level: "fault", check: "scope", message: slip });
  const condition = JSON.stringify(rule.when ?? {});
  if (enforcers) {
    warn(`Its examples are already covered by ${enforcers.join(", ")}.`, "Keep it only if it covers more.");
  }
  if (origin?.source.reach.isPartial && !/"(?:cwd|writes|reads|deletes|changed)":/.test(condition)) {
    warn(`${origin.source.name} holds for part of the project, and this rule for all of it.`, 'Add "cwd", or paths.');
  }
  if (rule.run && [rule.on].flat().includes("Stop") && !condition.includes('"changed":')) {
    warn("It runs after every turn, even one that changed nothing.", 'Add "when": { "changed": … }.');
  }
  return problems;
}
