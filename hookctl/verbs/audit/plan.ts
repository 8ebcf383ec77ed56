import { type RuleFileEntry, type Scope, SCOPES, type Workspace } from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import type { Rule } from "../../../rules/mod.ts";
import { hasPermission, withDenied } from "../../agents/claude/settings/permissions.ts";
import { readSettings } from "../../agents/claude/settings/read.ts";
import { requireValid } from "../../agents/claude/settings/write.ts";
import { diffText } from "../../cli/diff.ts";
import { ruleFileIn, textToEdit, withRule } from "../../edits/rule-files.ts";
import { type Finding, findingsIn } from "./findings.ts";
import { withNotes } from "./notes.ts";
import { readDocument } from "./prose/blocks.ts";
import type { Source } from "./sources.ts";
import type { Audit } from "./survey.ts";

interface Change {
  path: string;
  before: string;
  after: string;
}

/** All that `--apply` would write. */
export interface Plan {
  rules: (Change & { file: RuleFileEntry; added: Rule[] })[];
  settings: (Change & { scope: Scope; added: string[] })[];
  prose: Change[];
}

/** Refuses, before anything is written, where a file to change is broken. */
export function planFor(audit: Audit, workspace: Workspace): Plan {
  const plan: Plan = { rules: [], settings: [], prose: [] };
  for (const scope of SCOPES) {
    const drafts = new Set(
      audit.entries.filter(({ source }) => source.reach.layer === scope).flatMap((entry) => entry.drafts),
    );
    if (!drafts.size) continue;
    const file = ruleFileIn(scope, "audit", workspace);
    const added = Array.from(drafts, (draft) => draft.rule);
    const before = textToEdit(file, workspace);
    plan.rules.push({ path: file.path, file, added, before, after: added.reduce(withRule, before) });

    const settings = readSettings(scope, workspace);
    const entries = [...new Set([...drafts].flatMap((draft) => draft.permissions))];
    if (entries.length) requireValid(settings);
    const fresh = entries.filter((entry) => !hasPermission(settings.value.permissions?.deny ?? [], entry));
    if (!fresh.length) continue;
    const after = withDenied(settings.text.trim() ? settings.text : "{}\n", fresh);
    plan.settings.push({ path: settings.path, scope, added: fresh, before: settings.text, after });
  }
  for (const source of audit.sources.filter((each) => each.isOwn)) {
    const after = rewritten(source, audit);
    if (after !== source.text) plan.prose.push({ path: source.path, before: source.text, after });
  }
  return plan;
}

/** The file with its notes, except in blocks where a note would change how the words next to it read. */
function rewritten(source: Source, { entries, contextOf }: Audit): string {
  const findings = entries.filter((entry) => entry.source === source).map((entry) => entry.finding);
  if (!findings.some((finding) => finding.proposals.length)) return source.text;
  const summariesOf = (found: Finding[]): string[] =>
    found.flatMap((finding) => finding.proposals).flatMap((proposal) => proposal.drafts).map((draft) => draft.summary);
  const known = new Set(summariesOf(findingsIn(source.document, contextOf(source))));

  const document = readDocument(withNotes(source.text, findings));
  if (document.blocks.length !== source.document.blocks.length) return source.text;
  const unsettled = new Set(
    findingsIn(document, contextOf(source))
      .filter((finding) => summariesOf([finding]).some((summary) => !known.has(summary)))
      .map((finding) => source.document.blocks[document.blocks.indexOf(finding.block)]),
  );
  const isSettled = ({ block }: Finding): boolean =>
    !unsettled.has(block) && ![...unsettled].some((other) => other.leads.includes(block.text));
  return withNotes(source.text, findings.filter(isSettled));
}

export function diffOf(plan: Plan, workspace: Workspace): string {
  return [...plan.rules, ...plan.settings, ...plan.prose].map(({ path, before, after }) =>
    diffText(shortPath(path, workspace), before, after)
  ).join("\n\n");
}
