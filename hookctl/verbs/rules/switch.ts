import { claude, type LoadedRules, loadRules, type RuleFileEntry, type Workspace } from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { matchesWord, type Override, validate } from "../../../rules/mod.ts";
import { rewire } from "../../agents/claude/wire.ts";
import { print } from "../../cli/terminal.ts";
import { Refusal, type Request, SCOPE_OPTIONS, scopeOf, type Verb } from "../../cli/verb.ts";
import { withProperty, withRemoved } from "../../edits/jsonc-edits.ts";
import { ruleEditingNeeds, ruleFileIn, saveRuleFile, textToEdit } from "../../edits/rule-files.ts";
import { indexOfRule, rulesNamed } from "./catalogue.ts";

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

export const enable: Verb = {
  name: "rules enable",
  summary: "Put a rule back in full force",
  operands: "ID",
  details: "It takes out the overrides that switch the rule off or soften it. Exceptions (`unless`) stay.",
  examples: ["hookctl rules enable git-force-push"],
  needs: ({ workspace }) => ruleEditingNeeds(workspace),
  async run({ operands: [id], workspace }: Request): Promise<number> {
    const loaded = await loadRules(workspace);
    rulesNamed(id, loaded);
    await dropOverrides(id, loaded, workspace, (override) => typeof override === "string");

    const after = await loadRules(workspace);
    for (const { rule, state } of rulesNamed(id, after)) {
      const holder = after.sources.find(({ content }) =>
        Object.entries(content.overrides ?? {}).some(([key, override]) =>
          typeof override === "string" && matchesWord(key, rule.id)
        )
      );
      if (holder) {
        throw new Refusal(
          `${rule.id} is still held by a pattern in ${
            shortPath(holder.source, workspace)
          }. Enable that pattern, or edit it.`,
          1,
        );
      }
      if (state === "shadow" && rule.layer !== "built-in") {
        const file = { path: rule.source, layer: rule.layer };
        const text = textToEdit(file, workspace);
        await saveRuleFile(file, withRemoved(text, ["rules", indexOfRule(text, rule.id), "shadow"]), {}, workspace);
      }
    }
    for (const { rule, state } of rulesNamed(id, await loadRules(workspace))) {
      print(state === "untrusted" ? `${rule.id} waits for \`hookctl trust\`.` : `${rule.id} is ${state}.`);
    }
    for (const line of await rewire(workspace)) print(line);
    return 0;
  },
};

/** Takes the overrides under this key out of every file. */
export async function dropOverrides(
  id: string,
  { sources }: LoadedRules,
  workspace: Workspace,
  which = (_: Override): boolean => true,
): Promise<void> {
  for (const { layer, source, content } of sources) {
    const keys = Object.entries(content.overrides ?? {}).filter(([key, override]) =>
      matchesWord(id, key) && which(override)
    );
    if (keys.length === 0) continue;
    const file = { path: source, layer } as RuleFileEntry;
    await saveRuleFile(
      file,
      keys.reduce((text, [key]) => withRemoved(text, ["overrides", key]), textToEdit(file, workspace)),
      {},
      workspace,
    );
  }
}
