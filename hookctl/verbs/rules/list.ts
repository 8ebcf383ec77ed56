import { shortPath } from "../../../lexer/mod.ts";
import { actionOf, eventsOf, matchesWord, redacted } from "../../../rules/mod.ts";
import { print, printJson, styled, table } from "../../cli/terminal.ts";
import { loadRulesAloud } from "../../cli/trial-call.ts";
import { JSON_OPTION, type Request, type Verb } from "../../cli/verb.ts";
import { formatted } from "../../edits/formatted.ts";
import { textAt } from "../../edits/jsonc-edits.ts";
import { catalogue, indexOfRule, type Listed, rulesNamed, sourceText } from "./catalogue.ts";

function summaryOf({ rule, state }: Listed): object {
  const { id, layer, source } = rule;
  return { id, action: actionOf(rule), state, layer, source, events: eventsOf(rule) };
}

export const list: Verb = {
  name: "rules list",
  summary: "List every rule, with its action, state and file",
  operands: "[ID]",
  options: { own: { help: "leave out the built-in rules" }, json: JSON_OPTION },
  examples: ["hookctl rules list", "hookctl rules list 'git-*'"],
  async run({ operands: [id], workspace, has }: Request): Promise<number> {
    const loaded = await loadRulesAloud(workspace);
    const listed = (id ? rulesNamed(id, loaded) : catalogue(loaded)).filter(({ rule }) =>
      !has("own") || rule.layer !== "built-in"
    );
    const rows = listed.map(({ rule, state }) => [
      rule.id,
      actionOf(rule),
      state === "on" ? state : styled("yellow", state),
      styled("dim", rule.layer === "built-in" ? `built-in ${rule.source}` : shortPath(rule.source, workspace)),
    ]);
    if (has("json")) printJson(listed.map(summaryOf));
    else {print(
        rows.length > 0
          ? table(rows)
          : "You have no rules of your own. `hookctl rules new --from 'COMMAND'` drafts one.",
      );}
    return 0;
  },
};

export const show: Verb = {
  name: "rules show",
  summary: "Show a rule as it is written, and the overrides on it",
  operands: "ID",
  options: { json: JSON_OPTION },
  examples: ["hookctl rules show git-force-push"],
  async run({ operands: [id], workspace, has }: Request): Promise<number> {
    const loaded = await loadRulesAloud(workspace);
    const found = rulesNamed(id, loaded);
    if (has("json")) {
      printJson(
        JSON.parse(
          JSON.stringify(
            found.map((listed) => ({ ...summaryOf(listed), ...listed.rule, outline: undefined })),
            withoutSecrets,
          ),
        ),
      );
      return 0;
    }
    for (const { rule, state } of found) {
      const text = sourceText(rule, workspace);
      const { layer, source, position: _position, prefilter: _prefilter, ...inForce } = rule;
      print(styled("dim", `// ${layer} ${shortPath(source, workspace)}: ${state}`));
      for (const file of loaded.sources) {
        for (const [key, override] of Object.entries(file.content.overrides ?? {})) {
          if (matchesWord(key, rule.id)) {
            print(styled("dim", `// override in ${shortPath(file.source, workspace)}: ${JSON.stringify(override)}`));
          }
        }
      }
      const isBroken = loaded.broken.some(({ path }) => path === source);
      print(
        redacted((isBroken ? undefined : textAt(text, ["rules", indexOfRule(text, rule.id)])) ?? formatted(inForce)),
      );
    }
    return 0;
  },
};

function withoutSecrets(_key: string, value: unknown): unknown {
  return typeof value === "string" ? redacted(value) : value;
}
