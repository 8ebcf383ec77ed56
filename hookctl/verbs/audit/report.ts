import { counted, excerpt, redacted } from "../../../rules/mod.ts";
import { print, styled } from "../../cli/terminal.ts";
import type { Audit, Entry, Status } from "./survey.ts";

const LABELS: Record<Status, string> = {
  rule: styled("green", "rule     "),
  enforced: styled("cyan", "enforced "),
  candidate: styled("yellow", "candidate"),
  prose: styled("dim", "prose    "),
};

/** An entry as `--json` gives it. */
export function entryAsJson({ source, line, finding, status, reason, enforcedBy, drafts }: Entry): unknown {
  return {
    file: source.name,
    line,
    text: redacted(finding.text),
    status,
    reason,
    enforcedBy,
    rules: drafts.map((draft) => draft.rule),
    permissions: { deny: drafts.flatMap((draft) => draft.permissions) },
  };
}

export function printAudit({ sources, entries }: Audit): void {
  if (!sources.length) return print("No CLAUDE.md, AGENTS.md or .claude/rules file was found.");
  for (const { source, line, finding, status, reason, enforcedBy, drafts } of entries) {
    print(`${LABELS[status]}  ${styled("bold", `${source.name}:${line}`)}  ${excerpt(redacted(finding.text), 160)}`);
    const details = [
      ...drafts.map(({ rule, summary, permissions }) =>
        `${rule.id} ${summary}${permissions.length ? `; permissions.deny ${permissions.join(", ")}` : ""}`
      ),
      ...enforcedBy.length ? [`already enforced by ${enforcedBy.join(", ")}`] : [],
      ...status === "candidate" ? [`no rule: ${reason}`] : [],
    ];
    for (const detail of details) print(`           ${detail}`);
  }
  const count = (status: Status): number => entries.filter((entry) => entry.status === status).length;
  print(
    `${entries.length ? "\n" : ""}${counted(entries.length, "instruction")} in ${counted(sources.length, "file")}: ` +
      `${count("rule")} can be enforced, ${count("enforced")} already enforced, ${
        counted(count("candidate"), "candidate")
      }, ` +
      `${count("prose")} for judgment (these stay prose).`,
  );
}
