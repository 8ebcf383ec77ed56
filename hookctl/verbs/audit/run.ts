import { shortPath } from "../../../lexer/mod.ts";
import { counted } from "../../../rules/mod.ts";
import { rewire } from "../../agents/claude/wire.ts";
import { confirmed, print, printJson, warn } from "../../cli/terminal.ts";
import { Refusal, type Request } from "../../cli/verb.ts";
import { apply } from "./apply.ts";
import { diffOf, planFor } from "./plan.ts";
import { entryAsJson, printAudit } from "./report.ts";
import { type Audit, survey } from "./survey.ts";

/** Runs `hookctl audit`. The exit code is 1 where a file could not be read, or the user said no. */
export async function runAudit(request: Request): Promise<number> {
  const isJson = request.has("json");
  if (isJson && request.has("apply") && !request.has("yes")) {
    throw new Refusal("--json shows no diff to agree to. With --apply, pass --yes too.");
  }
  const audit = await survey(request.workspace);
  if (!isJson) printAudit(audit);
  for (const problem of audit.problems) warn(`hookctl: ${problem}`);

  let written: string[] | undefined = [];
  if (request.has("apply")) written = await offer(audit, request, isJson ? () => {} : print);
  else if (!isJson && audit.entries.some((entry) => entry.drafts.length)) {
    print("`hookctl audit --apply` shows the changes, and makes them after a yes.");
  }
  if (isJson) {
    const files = audit.sources.map((source) => source.name);
    printJson({ files, findings: audit.entries.map(entryAsJson), problems: audit.problems, written });
  }
  return audit.problems.length || !written ? 1 : 0;
}

/** Shows the changes and makes them. It returns the files written, or nothing after a no. */
async function offer(audit: Audit, request: Request, say: (text: string) => void): Promise<string[] | undefined> {
  const { workspace } = request;
  const plan = planFor(audit, workspace);
  const rules = counted(plan.rules.flatMap(({ added }) => added).length, "rule");
  if (!plan.rules.length) {
    say("Nothing to change.");
    return [];
  }
  say(`\n${diffOf(plan, workspace)}\n`);
  say(`${rules} proven: each fires on its examples, however they are spelled, and lets the others pass.`);
  if (plan.rules.some(({ added }) => added.some((rule) => rule.run))) {
    say('A yes also trusts the "run" commands above, which hookctl will then run on this machine.');
  }
  if (!confirmed("Make these changes?", request)) {
    say("Nothing was changed.");
    return undefined;
  }
  await apply(plan, workspace);
  const written = [...plan.rules, ...plan.settings, ...plan.prose].map(({ path }) => shortPath(path, workspace));
  say(`Added ${rules}. Wrote ${written.join(", ")}.`);
  await rewire(workspace, warn);
  return written;
}
