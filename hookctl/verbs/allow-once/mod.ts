import { allow, ALLOWANCE_MINUTES, digestOf, type LogEntry } from "../../../gate/mod.ts";
import { readLog, withoutSecrets } from "../../cli/read-log.ts";
import { confirmed, localTime, print } from "../../cli/terminal.ts";
import { Refusal, type Request, type Verb, YES_OPTION } from "../../cli/verb.ts";

export const allowOnce: Verb = {
  name: "allow-once",
  summary: "Let one exact stopped call through, once",
  operands: "[CALL]",
  options: { yes: YES_OPTION },
  details:
    "CALL is an id from `hookctl log`, or the command itself. Without it, the latest stopped call is shown for a yes.\n" +
    `The agent must repeat the call unchanged, in the same folder, within ${ALLOWANCE_MINUTES} minutes.`,
  examples: ["hookctl allow-once", "hookctl allow-once 'git push --force origin main'"],
  async run(request: Request): Promise<number> {
    const { operands: [call], workspace } = request;
    // The client sets this for every command that it starts, however that command is disguised.
    if (workspace.env.CLAUDECODE) {
      throw new Refusal(
        "only the user can allow a call, and this shell belongs to Claude Code (CLAUDECODE is set). Run it in your own terminal.",
        1,
      );
    }
    const shown = (entry: LogEntry): string => withoutSecrets(entry, workspace).subject;
    const command = call && await digestOf(call, workspace);
    const isSame = (entry: LogEntry): boolean =>
      entry.command ? entry.command === command : shown(entry) === shown({ ...entry, subject: call });
    const stopped = readLog(request).filter((entry) =>
      (entry.outcome === "deny" || entry.outcome === "ask") &&
      (!call || entry.call === call || entry.subject === call || isSame(entry))
    );
    const entry = stopped.findLast(({ project }) => project === workspace.project) ?? stopped.at(-1);
    if (!entry) {
      throw new Refusal(`no ${call ? "such " : ""}call has been stopped. \`hookctl log\` lists those that have.`, 1);
    }

    print(`${entry.tool ?? entry.event}: ${shown(entry)}`);
    print(
      `stopped ${localTime(entry.time)} in ${entry.project}${
        entry.rules.length > 0 ? ` by ${entry.rules.join(", ")}` : ""
      }`,
    );
    if (!call && !confirmed("Let it through once?", request)) return 1;
    allow(entry.call, workspace);
    print(`It passes once in the next ${ALLOWANCE_MINUTES} minutes. Tell the agent to try again.`);
    return 0;
  },
};
