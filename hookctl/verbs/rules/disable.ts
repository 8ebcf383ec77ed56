import { claude, loadRules } from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { type Override, validate } from "../../../rules/mod.ts";
import { print } from "../../cli/terminal.ts";
import { Refusal, type Request, SCOPE_OPTIONS, scopeOf, type Verb } from "../../cli/verb.ts";
import { withProperty, withRemoved } from "../../edits/jsonc-edits.ts";
import { ruleEditingNeeds, ruleFileIn, saveRuleFile, textToEdit } from "../../edits/rule-files.ts";
import { rulesNamed } from "./catalogue.ts";

export const disable: Verb = {
  name: "rules disable",
  summary: "Switch a rule off, or soften it",
  operands: "ID",
  options: {
    ask: { help: "ask instead of denying" },
    shadow: { help: "only log what it would do" },
    ...SCOPE_OPTIONS,
  },
  details:
    "It writes an override: for you everywhere, or for a project's rule in this project only. ID may be a pattern.",
  examples: ["hookctl rules disable git-force-push --ask", "hookctl rules disable 'git-*' --local"],
  needs: ({ workspace }) => ruleEditingNeeds(workspace),
  async run(request: Request): Promise<number> {
    const { operands: [id], workspace, has } = request;
    if (has("ask") && has("shadow")) throw new Refusal("choose one of --ask and --shadow");
    const named = rulesNamed(id, await loadRules(workspace));
    const isProjects = named.some(({ rule }) => rule.layer === "project");
    const scope = scopeOf(request, isProjects ? "local" : "user");
    if (scope === "user" && named.every(({ rule }) => rule.layer === "project")) {
      throw new Refusal(`"${id}" belongs to this project. Use --local or --project.`);
    }
    const override: Override = has("ask") ? "ask" : has("shadow") ? "shadow" : "off";
    const file = ruleFileIn(scope, "overrides", workspace);
    const text = textToEdit(file, workspace);
    if (typeof validate(text, claude).content.overrides?.[id] === "object") {
      throw new Refusal(
        `${file.path} already has an exception for "${id}", which this would replace. Edit that file.`,
        1,
      );
    }
    const edited = withProperty(withRemoved(text, ["overrides", id]), ["overrides", id], override);
    await saveRuleFile(file, edited, { overrides: { [id]: override } }, workspace);
    const outcome = { off: "is off", ask: "now only asks", shadow: "now only logs" }[override];
    print(`${id} ${outcome}, through ${shortPath(file.path, workspace)}. \`hookctl rules enable\` undoes it.`);
    return 0;
  },
};
