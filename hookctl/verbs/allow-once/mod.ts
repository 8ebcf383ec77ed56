import {
  allow,
  ALLOWANCE_MINUTES,
  digestOf,
  isAllowable,
  lift,
  loadRules,
  type LogEntry,
  obstacleToLifting,
} from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { readLog, shortSubject, withoutSecrets } from "../../cli/read-log.ts";
import { confirmed, localTime, print } from "../../cli/terminal.ts";
import { Refusal, type Request, type Verb, YES_OPTION } from "../../cli/verb.ts";

/** Each client sets one of these for every command that it starts, however that command is disguised. */
const SET_BY_CLIENTS = ["CLAUDECODE", "CODEX_THREAD_ID", "COPILOT_CLI", "CURSOR_AGENT", "GEMINI_CLI", "OPENCODE"];

const allowVerb: Verb = {
  name: "allow",
  summary: "Let the last stopped call through, or lift a rule",
  operands: "[RULE]",
  options: { yes: YES_OPTION },
  details:
    "Type it to the agent, as a prompt of its own: the agent then retries the call. With RULE, that rule is off " +
    "for the rest of the session.\n" +
    "In a terminal it shows the latest stop for a yes, and acts on that call or on its session. " +
    "For an earlier stop, use `hookctl allow-once CALL`.",
  examples: ["hookctl allow", "hookctl allow git-force-push"],
  async run(request: Request): Promise<number> {
    const { operands: [rule], workspace } = request;
    if (rule === undefined) return await allowOnce.run(request);
    refuseInClient(request);
    const obstacle = obstacleToLifting(rule, (await loadRules(workspace)).rules);
    if (obstacle) throw new Refusal(obstacle, 1);
    const entry = latestOf(readLog(request).filter(({ rules, session }) => session && rules.includes(rule)), request);
    if (!entry) {
      throw new Refusal(
        `${rule} has stopped no call, so no session is known. Type \`hookctl allow ${rule}\` to the agent.`,
        1,
      );
    }
    show(entry, request);
    if (!confirmed(`Lift ${rule} for that session?`, request)) return 1;
    lift(rule, entry.session!, workspace);
    print(`${rule} is lifted for that session. Tell the agent to try again.`);
    return 0;
  },
};

const allowOnce: Verb = {
  name: "allow-once",
  summary: "Like allow, but for any logged stop, and only in a terminal",
  operands: "[CALL]",
  options: { yes: YES_OPTION },
  details:
    "CALL is an id from `hookctl log`, or the command itself. Without it, the latest stopped call is shown for a yes.\n" +
    `The agent must repeat the call unchanged, in the same folder, within ${ALLOWANCE_MINUTES} minutes.`,
  examples: ["hookctl allow-once 'git push --force origin main'", "hookctl allow-once"],
  async run(request: Request): Promise<number> {
    const { operands: [call], workspace } = request;
    refuseInClient(request);
    const shown = (entry: LogEntry): string => withoutSecrets(entry, workspace).subject;
    const command = call && await digestOf(call, workspace);
    const isSame = (entry: LogEntry): boolean =>
      entry.command ? entry.command === command : shown(entry) === shown({ ...entry, subject: call });
    const isMeant = (entry: LogEntry): boolean =>
      !call || entry.call === call || entry.subject === call || shortSubject(entry, workspace) === call ||
      isSame(entry);
    const entry = latestOf(readLog(request).filter(isMeant), request);
    if (!entry) {
      throw new Refusal(`no ${call ? "such " : ""}call has been stopped. \`hookctl log\` lists those that have.`, 1);
    }

    show(entry, request);
    if (!call && !confirmed("Let it through once?", request)) return 1;
    allow(entry.call, workspace);
    print(`It passes once in the next ${ALLOWANCE_MINUTES} minutes. Tell the agent to try again.`);
    return 0;
  },
};

export const allowances: Verb[] = [allowVerb, allowOnce];

function refuseInClient({ workspace: { env } }: Request): void {
  const variable = SET_BY_CLIENTS.find((name) => env[name]);
  if (!variable) return;
  throw new Refusal(
    `only the user can allow a call, and this shell belongs to an agent (${variable} is set). ` +
      "Type `hookctl allow` to the agent as a plain prompt, with no `!`, or run this in your own terminal.",
    1,
  );
}

/** The latest stop in this project, or else anywhere. */
function latestOf(entries: LogEntry[], { workspace }: Request): LogEntry | undefined {
  const stops = entries.filter(isAllowable);
  return stops.findLast(({ project }) => project === workspace.project) ?? stops.at(-1);
}

function show(entry: LogEntry, { workspace }: Request): void {
  const by = entry.rules.length > 0 ? ` by ${entry.rules.join(", ")}` : "";
  print(`${entry.tool ?? entry.event}: ${shortSubject(withoutSecrets(entry, workspace), workspace)}`);
  const place = entry.project === workspace.project ? "here" : `in ${shortPath(entry.project, workspace)}`;
  print(`stopped ${place} on ${localTime(entry.time)}${by}`);
}
