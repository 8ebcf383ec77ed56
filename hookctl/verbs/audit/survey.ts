import { type LoadedRules, loadRules, type Workspace } from "../../../gate/mod.ts";
import type { Rule } from "../../../rules/mod.ts";
import { hasPermission } from "../../agents/claude/settings/permissions.ts";
import { readAllSettings } from "../../agents/claude/settings/read.ts";
import { ProjectFiles } from "../../project/files.ts";
import { testCommandOf } from "../../project/toolchain.ts";
import type { Draft, DraftContext, Reach } from "./drafts/draft.ts";
import { enforcersOf, flawOf } from "./enforcement.ts";
import { type Finding, findingsIn } from "./findings.ts";
import { projectPaths } from "./project-paths.ts";
import { readSources, type Source } from "./sources.ts";

export type Status = "rule" | "enforced" | "candidate" | "prose";

/** An instruction, checked against what is in force. */
export interface Entry {
  source: Source;
  line: number;
  /** Only its new, proven proposals are left in it. */
  finding: Finding;
  status: Status;
  drafts: Draft[];
  enforcedBy: string[];
  /** Why it gets no rule. */
  reason?: string;
}

export interface Audit {
  sources: Source[];
  entries: Entry[];
  /** What could not be read. */
  problems: string[];
  contextOf(source: Source): DraftContext;
}

/** What is already in force, and the rules that this audit has drafted so far. */
interface Known {
  workspace: Workspace;
  loaded: LoadedRules;
  denied: string[];
  /** By id. The same instruction in two files shares one rule. */
  drafted: Map<string, { draft: Draft; layer: Reach["layer"] }>;
}

/** Finds every instruction, and proves each rule that it proposes. It writes nothing. */
export async function survey(workspace: Workspace): Promise<Audit> {
  const problems: string[] = [];
  const paths = projectPaths(workspace.project, problems);
  const sources = readSources(workspace, paths, problems);
  const denied = readAllSettings(workspace).flatMap(({ value, problems }) =>
    problems.length ? [] : value.permissions?.deny ?? []
  );
  const known: Known = { workspace, loaded: await loadRules(workspace), denied, drafted: new Map() };
  const testCommand = testCommandOf(new ProjectFiles(workspace))?.value;
  const contextOf = ({ name, reach }: Source): DraftContext => ({ file: name, reach, paths, testCommand });

  const entries: Entry[] = [];
  for (const source of sources) {
    let line = 1;
    let counted = 0;
    for (const finding of findingsIn(source.document, contextOf(source))) {
      line += source.text.slice(counted, finding.offset).match(/\r\n?|\n/g)?.length ?? 0;
      counted = finding.offset;
      entries.push({ source, line, ...await entryFor(finding, source, known) });
    }
  }
  return { sources, entries, problems, contextOf };
}

async function entryFor(finding: Finding, source: Source, known: Known): Promise<Omit<Entry, "source" | "line">> {
  const { workspace, loaded, denied } = known;
  const isInForce = (id: string): boolean => loaded.rules.some((rule) => rule.id === id && !rule.shadow);
  const enforcedBy = finding.noted.filter(isInForce);
  const lost = finding.noted.find((id) => !isInForce(id));
  let reason = lost ? `the note names the rule ${lost}, which is not in force` : finding.doubt;

  const proposals: Finding["proposals"] = [];
  for (const proposal of finding.proposals) {
    const drafts: Draft[] = [];
    for (const draft of proposal.drafts) {
      const { rule, permissions } = draft;
      const isDenied = permissions.length > 0 && permissions.every((entry) => hasPermission(denied, entry));
      const enforcers = await enforcersOf(rule, loaded.ruleSet, workspace) ??
        (isDenied ? ["permissions.deny"] : undefined);
      const dormant = [...loaded.waiting, ...loaded.off].find((other) => other.id === rule.id && isSame(other, rule));
      if (enforcers) enforcedBy.push(...enforcers);
      else if (dormant) reason = `its rule ${dormant.id} is switched off, or waits for \`hookctl trust\``;
      else {
        const flaw = await flawOf(rule);
        if (flaw) reason = `the drafted rule failed its trial: ${flaw}`;
        else drafts.push(named(draft, source, known));
      }
    }
    // A note would name the wrong rules for a clause that others enforce in part.
    if (drafts.length) {
      proposals.push({ ...proposal, drafts, whole: proposal.whole && drafts.length === proposal.drafts.length });
    }
  }

  const drafts = proposals.flatMap((proposal) => proposal.drafts);
  const status = drafts.length
    ? "rule"
    : reason && (lost || !enforcedBy.length)
    ? "candidate"
    : enforcedBy.length
    ? "enforced"
    : "prose";
  return {
    finding: { ...finding, proposals },
    status,
    drafts,
    enforcedBy: [...new Set(enforcedBy)],
    reason: status === "prose" ? "it needs judgment, so it stays prose" : status === "candidate" ? reason : undefined,
  };
}

function isSame(one: Rule, other: Rule): boolean {
  const behaviourOf = ({ when, run, ask }: Rule): string => JSON.stringify([when, run, ask === undefined]);
  return behaviourOf(one) === behaviourOf(other);
}

/** The draft under an id that no other rule has. */
function named(draft: Draft, { reach }: Source, { loaded, drafted }: Known): Draft {
  for (let number = 1;; number++) {
    const id = number === 1 ? draft.rule.id : `${draft.rule.id}-${number}`;
    const earlier = drafted.get(id);
    if (earlier?.layer === reach.layer && isSame(earlier.draft.rule, draft.rule)) return earlier.draft;
    if (earlier || loaded.sources.some(({ content }) => content.rules?.some((rule) => rule.id === id))) continue;
    const renamed = { ...draft, rule: { ...draft.rule, id } };
    drafted.set(id, { draft: renamed, layer: reach.layer });
    return renamed;
  }
}
