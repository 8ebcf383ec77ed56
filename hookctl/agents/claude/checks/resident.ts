import {
  attempt,
  type Handler,
  isResident,
  readTextFile,
  RESIDENT_EVENTS,
  RESIDENT_FIELDS,
  runShell,
  type ShellResult,
  type Workspace,
} from "../../../../gate/mod.ts";
import { isObject, pathsUpFrom, resolvePath, shortPath } from "../../../../lexer/mod.ts";
import { eventsOf, type Rule } from "../../../../rules/mod.ts";
import type { Finding } from "../../../cli/finding.ts";
import { clientStatePath, readClientState, residentNeeds, serverEntry } from "../resident.ts";
import type { WiredGate } from "./gates.ts";

const check = "resident";

/** What {@link checkResident} reads. */
export function serverFiles(workspace: Workspace): string[] {
  return [...residentNeeds(workspace).read, ...projectServerFiles(workspace)];
}

function projectServerFiles({ start }: Workspace): string[] {
  return pathsUpFrom(start).map((folder) => resolvePath(folder, ".mcp.json"));
}

/** Whether the server that the handlers call is hookctl's, and gets all that the rules ask about. */
export function checkResident(gates: WiredGate[], rules: Rule[], workspace: Workspace): Finding[] {
  const servers = new Set(gates.flatMap(({ handler }) => isResident(handler) ? handler.server as string : []));
  if (servers.size === 0) return [];
  const findings = [...[...servers].flatMap((server) => faultsOf(server, workspace)), ...rules.flatMap(unsentFields)];
  const message = `${shortPath(clientStatePath(workspace), workspace)} starts the resident gate.`;
  return findings.length > 0 ? findings : [{ level: "PASS", check, message }];
}

function faultsOf(server: string, workspace: Workspace): Finding[] {
  const path = shortPath(clientStatePath(workspace), workspace);
  const { mcpServers, projects } = attempt(() => readClientState(workspace).value) ?? {};
  const { start, project, mainCheckout = project } = workspace;
  const here = [start, project, mainCheckout].map((folder) => projects?.[folder]);
  const fail = (message: string, fix: string): Finding[] => [{ level: "FAIL", check, message, fix }];

  const namesIt = (file: string): unknown => attempt(() => JSON.parse(readTextFile(file)).mcpServers[server]);
  const rival = here.some((each) => each?.mcpServers?.[server]) ? path : projectServerFiles(workspace).find(namesIt);
  if (rival) {
    return fail(
      `${shortPath(rival, workspace)} gives this project another server named ${server}, which answers for the gate.`,
      "Remove that server. For a new name, run `hookctl install`, and then `hookctl install --resident`.",
    );
  }
  const { command, args, env = {} } = Object(mcpServers?.[server]);
  const wanted = serverEntry(workspace);
  if (JSON.stringify([command, args, env]) !== JSON.stringify([wanted.command, wanted.args, {}])) {
    const fault = command === undefined ? "is missing, so every call is refused" : "is not what `install` writes";
    return fail(`In ${path}, the MCP server ${server} ${fault}.`, "Run `hookctl install --resident`.");
  }
  return here.some((each) => [each?.disabledMcpServers].flat().includes(server))
    ? fail(`The MCP server ${server} is disabled in this project, so every call is refused.`, "Enable it in /mcp.")
    : [];
}

function unsentFields(rule: Rule): Finding[] {
  if (!eventsOf(rule).some((event) => RESIDENT_EVENTS.includes(event))) return [];
  return fieldsIn([rule.when, rule.unless]).filter((field) => !RESIDENT_FIELDS.includes(field)).map((field) => ({
    level: "FAIL",
    check,
    message: `The rule ${rule.id} asks about the field "${field}", which the resident gate does not get.`,
    fix: "Correct its name, or switch back with `hookctl install`.",
  }));
}

/** The payload's fields that a condition names, however deep. */
function fieldsIn(condition: unknown): string[] {
  if (Array.isArray(condition)) return condition.flatMap(fieldsIn);
  if (!isObject(condition)) return [];
  const { fields = {}, all, any, not } = condition;
  return [...Object.keys(Object(fields)).map((path) => path.split(".")[0]), ...fieldsIn([all, any, not])];
}

/** Starts the installed server, and calls it as the client would for this handler. The result is as a command's. */
export async function callServer(
  { tool, input }: Handler,
  stdin: string,
  seconds: number,
  workspace: Workspace,
): Promise<ShellResult> {
  const payload = attempt(() => JSON.parse(stdin)) ?? {};
  const filled = Object.entries(Object(input)).map(([name, template]) => {
    const value = payload[String(template).slice(2, -1)] ?? "";
    return [name, typeof value === "string" ? value : JSON.stringify(value)];
  });
  const params = { name: tool, arguments: Object.fromEntries(filled) };
  const { command, args } = serverEntry(workspace);
  const ran = await runShell('exec "$@"', {
    args: [command, ...args],
    cwd: workspace.start,
    env: workspace.env,
    stdin: `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`,
    seconds,
  });
  const stdout = attempt((): string => JSON.parse(ran.stdout).result.content[0].text);
  return stdout === undefined ? { ...ran, code: 1 } : { ...ran, stdout };
}
