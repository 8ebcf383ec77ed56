import { EVENTS } from "../../../gate/mod.ts";
import { actionsOn } from "../../../rules/mod.ts";
import { REFUSAL_FIELDS } from "../../agents/claude/hooks/answer-fields.ts";
import { print, printJson, styled, table } from "../../cli/terminal.ts";
import { JSON_OPTION, type Request, type Verb } from "../../cli/verb.ts";

export const events: Verb = {
  name: "events",
  summary: "List the hook events, and what a rule can do on each",
  options: { json: JSON_OPTION },
  details: '`install` always wires the everyday events, and the others once a rule names them with "on".',
  examples: ["hookctl events"],
  run({ has }: Request): number {
    const rows = Object.entries(EVENTS).map(([event, facts]) => ({
      event,
      matcher: facts.matcher ?? null,
      blocks: facts.refusal === "stop" ? "yes" : facts.refusal ?? "no",
      answer: facts.form ? REFUSAL_FIELDS[facts.form] : facts.context ? "additionalContext" : null,
      actions: actionsOn(event, facts),
      wired: facts.everyday ? "always" : facts.noRules ? "never" : "when used",
    }));
    const heading = Object.keys(rows[0]).map((column) => styled("bold", column.toUpperCase()));
    const cells = rows.map((row) => Object.values(row).map((cell) => [cell].flat().join(", ") || "-"));
    if (has("json")) printJson(rows);
    else print(table([heading, ...cells]));
    return 0;
  },
};
