import { SCOPES } from "../../../gate/mod.ts";
import { settingsNeeds } from "../../agents/claude/settings/write.ts";
import { JSON_OPTION, type Verb, YES_OPTION } from "../../cli/verb.ts";

export const audit: Verb = {
  name: "audit",
  summary: "find the instructions in CLAUDE.md and AGENTS.md that rules can enforce",
  options: {
    apply: { help: "show a diff, then write the rules and leave notes in their place" },
    yes: YES_OPTION,
    json: JSON_OPTION,
  },
  details: "Each always / never instruction is listed as a rule, as already enforced, as a candidate (it may be\n" +
    "mechanical, but a rule could be wrong) or as prose (it needs judgment). Without --apply nothing is written.",
  examples: ["hookctl audit", "hookctl audit --apply", "hookctl audit --json"],
  needs({ workspace, has }) {
    const { read, write } = settingsNeeds(SCOPES, workspace);
    return { read, write: has("apply") ? [...write, workspace.project, workspace.config] : [] };
  },
  // The Markdown parser and the grammar load only for this verb.
  run: async (request) => (await import("./run.ts")).runAudit(request),
};
