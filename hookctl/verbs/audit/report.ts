import { counted, excerpt, redacted } from "../../../rules/mod.ts";
import { styled } from "../../cli/terminal.ts";
import type { Checked, Review } from "./checks/mod.ts";
import { isFault, type Problem } from "./draft.ts";
import { type Finding, NO_TEMPLATE, type Status } from "./survey.ts";

const LABELS: Record<Status | Checked["status"], string> = {
  rule: styled("green", "rule     "),
  enforced: styled("cyan", "enforced "),
  candidate: styled("yellow", "candidate"),
  prose: styled("dim", "prose    "),
  sound: styled("green", "sound  "),
  applied: styled("cyan", "applied"),
  faulty: styled("red", "faulty "),
};

/** A finding as `--json` gives it. */
export function findingAsJson({ source, line, text, status, reason, enforcedBy, drafts }: Finding): unknown {
  return {
    file: source.name,
    line,
    text: redacted(text),
    status,
    reason,
    enforcedBy,
    rules: drafts.map((draft) => draft.rule),
    permissions: { deny: drafts.flatMap((draft) => draft.permissions) },
  };
}

/** Proposals come first. The prose is only counted, unless `showsProse`. */
export function findingsAsText(findings: Finding[], files: number, showsProse: boolean): string {
  const of = (status: Status): Finding[] => findings.filter((finding) => finding.status === status);
  const shown = [...of("rule"), ...of("enforced"), ...of("candidate"), ...showsProse ? of("prose") : []];
  const lines = shown.flatMap(({ source, line, text, status, reason, enforcedBy, drafts }) => [
    `${LABELS[status]}  ${styled("bold", `${source.name}:${line}`)}  ${excerpt(text, 160)}`,
    ...[
      ...drafts.map(({ rule, summary, permissions }) =>
        `${rule.id} ${summary}${permissions.length ? `; permissions.deny ${permissions.join(", ")}` : ""}`
      ),
      ...enforcedBy.length ? [`already enforced by ${enforcedBy.join(", ")}`] : [],
      ...status === "candidate" && reason !== NO_TEMPLATE ? [`no rule: ${reason}`] : [],
    ].map((detail) => `           ${detail}`),
  ]);
  const total = `${counted(findings.length, "instruction")} in ${counted(files, "file")}: ` +
    `${of("rule").length} with a proposed rule, ${of("enforced").length} already enforced, ` +
    `${counted(of("candidate").length, "candidate")}, ${of("prose").length} for judgment` +
    (showsProse || of("prose").length === 0 ? "." : " (--all lists them).");
  return [...lines, ...lines.length ? [""] : [], total].join("\n");
}

export function isSound({ problems, entries }: Review): boolean {
  return problems.length === 0 && entries.every(({ status }) => status !== "faulty");
}

export function reviewAsJson(review: Review): object {
  const rules = review.entries.map(({ id, line, source, status, problems }) => ({
    id,
    line,
    source,
    status,
    problems,
  }));
  return { ok: isSound(review), problems: review.problems, rules };
}

export function reviewAsText({ problems, entries }: Review): string {
  const linesOf = (problem: Problem): string[] => [
    `  ${styled(isFault(problem) ? "red" : "yellow", problem.level)} [${problem.check}] ${redacted(problem.message)}`,
    ...(problem.parse ?? []).map((effect) => `      it ${effect}`),
    ...problem.fix ? [`    fix: ${problem.fix}`] : [],
  ];
  const all = [...problems, ...entries.flatMap((entry) => entry.problems)];
  const faults = all.filter(isFault).length;
  return [
    ...problems.length > 0 ? [`${LABELS.faulty}  the draft`, ...problems.flatMap(linesOf)] : [],
    ...entries.flatMap(({ id, source, status, problems }) => [
      `${LABELS[status]}  ${styled("bold", id)}${source ? `  ${source}` : ""}`,
      ...problems.flatMap(linesOf),
    ]),
    `\n${counted(entries.length, "rule")}: ${counted(faults, "fault")}, ${counted(all.length - faults, "warning")}.`,
  ].join("\n");
}
