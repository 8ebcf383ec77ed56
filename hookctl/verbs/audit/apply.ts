import { attempt, loadRules, readTextFile, type Workspace } from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { withDenied } from "../../agents/claude/settings/permissions.ts";
import { editSettings } from "../../agents/claude/settings/write.ts";
import { Refusal } from "../../cli/verb.ts";
import { saveRuleFile, textToEdit } from "../../edits/rule-files.ts";
import { writeUserFile } from "../../edits/user-files.ts";
import type { Plan } from "./plan.ts";

/** Writes the rules first, and changes the prose only once they are in force. */
export async function apply(plan: Plan, workspace: Workspace): Promise<void> {
  const stale = plan.rules.find(({ file, before }) => textToEdit(file, workspace) !== before) ??
    plan.prose.find(({ path, before }) => readTextFile(path) !== before);
  if (stale) {
    throw new Refusal(
      `${shortPath(stale.path, workspace)} has changed meanwhile. Nothing was written; run it again.`,
      1,
    );
  }
  for (const { path } of plan.prose) {
    const file = attempt(() => Deno.openSync(path, { write: true }));
    if (!file) throw new Refusal(`${shortPath(path, workspace)} is read-only. Nothing was written.`, 1);
    file.close();
  }

  for (const { file, after, added } of plan.rules) await saveRuleFile(file, after, { rules: added }, workspace);
  const { rules } = await loadRules(workspace);
  const inactive = plan.rules.flatMap(({ added }) => added).find(({ id }) =>
    !rules.some((rule) => rule.id === id && !rule.shadow)
  );
  if (inactive) {
    throw new Refusal(
      `the rule ${inactive.id} was written, but an override switches it off. The prose is as it was.`,
      1,
    );
  }
  for (const { scope, added } of plan.settings) editSettings(scope, workspace, (text) => withDenied(text, added));
  for (const { path, after } of plan.prose) writeUserFile(path, after, workspace);
}
