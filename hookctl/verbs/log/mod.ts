import { LOG_FILTERS, readLog, rulesOf, withoutSecrets } from "../../cli/read-log.ts";
import { localTime, oneLine, print, printJson, styled, table } from "../../cli/terminal.ts";
import { countOf, type Request, type Verb } from "../../cli/verb.ts";

const COLOURS = { "deny": "red", "ask": "yellow", "shadow": "dim", "allowed-once": "green" } as const;

export const log: Verb = {
  name: "log",
  summary: "Show the latest stops and shadow hits",
  options: {
    limit: { value: "N", short: "n", help: "how many (default: 20; with --json, all)" },
    ...LOG_FILTERS,
    json: { help: "print whole entries, one JSON object a line" },
  },
  examples: ["hookctl log", "hookctl log --rule 'git-*' --days 7 --json"],
  run(request: Request): number {
    const entries = readLog(request).slice(-countOf(request, "limit", request.has("json") ? Infinity : 20))
      .map((entry) => withoutSecrets(entry, request.workspace));
    const rows = entries.map((entry) => [
      styled("dim", `${localTime(entry.time)}  ${entry.call}`),
      styled(COLOURS[entry.outcome] ?? "dim", entry.outcome),
      rulesOf(entry).join(",") || "(unreadable call)",
      oneLine(entry.tool === "Bash" ? entry.subject : `${entry.tool ?? entry.event} ${entry.subject}`),
    ]);
    if (request.has("json")) entries.forEach((entry) => printJson(entry, 0));
    else print(rows.length > 0 ? table(rows) : "Nothing is logged.");
    return 0;
  },
};
