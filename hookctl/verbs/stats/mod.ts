import type { LogEntry } from "../../../gate/mod.ts";
import { counted } from "../../../rules/mod.ts";
import { LOG_FILTERS, readLog } from "../../cli/read-log.ts";
import { localTime, print, printJson, styled, table } from "../../cli/terminal.ts";
import { JSON_OPTION, type Request, type Verb } from "../../cli/verb.ts";

type Tally = Record<LogEntry["outcome"], number> & { rule: string; total: number; last: string };

const OUTCOMES = ["deny", "ask", "shadow", "allowed-once"] as const;

export const stats: Verb = {
  name: "stats",
  summary: "Count the logged stops and shadow hits by rule",
  options: { ...LOG_FILTERS, json: JSON_OPTION },
  examples: ["hookctl stats", "hookctl stats --here --days 30"],
  run(request: Request): number {
    const entries = readLog(request);
    const tallies = new Map<string, Tally>();
    const count = (rule: string, outcome: LogEntry["outcome"], last: string): void => {
      const tally = tallies.get(rule) ?? { rule, total: 0, "deny": 0, "ask": 0, "shadow": 0, "allowed-once": 0, last };
      tallies.set(rule, { ...tally, [outcome]: tally[outcome] + 1, total: tally.total + 1, last });
    };
    for (const { rules, shadow = [], outcome, time } of entries) {
      for (const rule of rules.length > 0 || outcome === "shadow" ? rules : ["(unreadable call)"]) {
        count(rule, outcome, time);
      }
      for (const rule of shadow) count(rule, "shadow", time);
    }
    const rules = [...tallies.values()].sort((a, b) => b.total - a.total);

    if (request.has("json")) printJson({ calls: entries.length, since: entries[0]?.time, rules });
    else if (entries.length === 0) print("Nothing is logged.");
    else {
      const rows = rules.map((
        tally,
      ) => [tally.rule, ...OUTCOMES.map((outcome) => String(tally[outcome])), localTime(tally.last)]);
      print(table([["rule", ...OUTCOMES, "last"].map((heading) => styled("bold", heading)), ...rows]));
      print(`\n${counted(entries.length, "call")} since ${localTime(entries[0].time)}`);
    }
    return 0;
  },
};
