// The wiring of the resident gate: handlers in the user's settings, and the entry that makes the client start the
// server.
import {
  attempt,
  type Handler,
  handlersIn,
  isResident,
  RESIDENT_EVENTS,
  RESIDENT_INPUT,
  SERVER_NAME,
  type Settings,
  startsChecks,
  type Workspace,
} from "../../../gate/mod.ts";
import { isObject, resolvePath, shortPath } from "../../../lexer/mod.ts";
import { print } from "../../cli/terminal.ts";
import { Refusal } from "../../cli/verb.ts";
import { withProperty, withRemoved } from "../../edits/jsonc-edits.ts";
import { type FileNeeds, userFileNeeds, writeUserFile } from "../../edits/user-files.ts";
import { executablePath } from "./handlers.ts";

/** The client takes a lock that is older than this for abandoned. */
const STALE_LOCK_MILLISECONDS = 10_000;

const CAUTION = `Restart the sessions that are running: until then, they refuse every tool call.
So does a session without MCP servers, as under --strict-mcp-config. A plain \`hookctl install\` switches back.`;

/** What hookctl reads of the client's own state. */
export interface ClientState {
  mcpServers?: Record<string, unknown>;
  projects?: Record<string, { mcpServers?: Record<string, unknown>; disabledMcpServers?: unknown }>;
}

/** The server that these settings call. */
export function serverIn(settings: Settings): string | undefined {
  return handlersIn(settings).find(({ handler }) => isResident(handler))?.handler.server as string | undefined;
}

export function newServerName(): string {
  return `hookctl-${crypto.randomUUID().replaceAll("-", "").slice(-16)}`;
}

/** The handler that calls the server in place of a command, if that event is the server's. */
export function throughServer(handler: Handler, event: string, server: string | undefined): Handler {
  if (!server || !RESIDENT_EVENTS.includes(event)) return handler;
  const { command: _, ...limits } = handler;
  const tool = startsChecks(handler) ? "checks" : "gate";
  return { ...limits, type: "mcp_tool", server, tool, input: RESIDENT_INPUT };
}

export function serverEntry(workspace: Workspace): { type: "stdio"; command: string; args: string[] } {
  const command = executablePath(workspace);
  return { type: "stdio", command, args: ["gate", "--resident", command] };
}

/** The file with the user's MCP servers. The client keeps to one of an old name, where it finds that. */
export function clientStatePath({ config, env, home }: Workspace): string {
  const old = resolvePath(config, ".config.json");
  return attempt(() => Deno.statSync(old)) ? old : resolvePath(env.CLAUDE_CONFIG_DIR ? config : home, ".claude.json");
}

/** What a verb needs to read and edit that file. */
export function residentNeeds(workspace: Workspace): FileNeeds {
  const path = clientStatePath(workspace);
  const { read, write } = userFileNeeds([path]);
  return { read: [...read, `${path}.lock`], write: [...write, `${path}.lock`] };
}

/** A missing or blank file is empty. It refuses any other that is not sound. */
export function readClientState(workspace: Workspace): { text: string; value: ClientState } {
  const path = clientStatePath(workspace);
  const stored = attempt(() => Deno.statSync(path)) ? Deno.readTextFileSync(path).replace(/^\uFEFF/, "") : "";
  const text = stored.trim() === "" ? "{}\n" : stored;
  const value = attempt(() => JSON.parse(text));
  if (isObject(value) && (value.mcpServers === undefined || isObject(value.mcpServers))) return { text, value };
  const cause = isObject(value) ? '"mcpServers" is not an object' : "it is not one object in strict JSON";
  throw new Refusal(`cannot register the resident gate in ${path}: ${cause}. Mend it first.`, 1);
}

/** Makes the client start the server under this name, and says what follows from that. */
export function registerServer(server: string, workspace: Workspace): void {
  const path = shortPath(clientStatePath(workspace), workspace);
  print(
    setServer(server, workspace)
      ? `Registered the resident gate in ${path}, as the MCP server ${server}\n${CAUTION}`
      : `The resident gate is already registered in ${path}`,
  );
}

/** Nothing calls the server by now, so a file that cannot be read is left alone. */
export function unregisterServer(workspace: Workspace): void {
  if (serversIn(attempt(() => readClientState(workspace).value) ?? {}).length === 0) return;
  setServer(undefined, workspace);
  print(`Removed the resident gate from ${shortPath(clientStatePath(workspace), workspace)}`);
}

function serversIn({ mcpServers = {} }: ClientState): string[] {
  return Object.keys(mcpServers).filter((name) => SERVER_NAME.test(name));
}

/** Leaves this server as hookctl's only one, and returns whether that is a change. */
function setServer(server: string | undefined, workspace: Workspace): boolean {
  const path = clientStatePath(workspace);
  return whileLocked(path, () => {
    const { text, value } = readClientState(workspace);
    const entry = serverEntry(workspace);
    const present = serversIn(value);
    if (server && present.join() === server && JSON.stringify(value.mcpServers![server]) === JSON.stringify(entry)) {
      return false;
    }
    const without = present.reduce((rest, name) => withRemoved(rest, ["mcpServers", name]), text);
    const edited = server ? withProperty(without, ["mcpServers", server], entry) : without;
    // A new file is private, as the client's own would be.
    attempt(() => Deno.writeTextFileSync(path, text, { createNew: true, mode: 0o600 }));
    writeUserFile(path, edited, workspace);
    return true;
  });
}

/**
 * A running client rewrites the file often. It reads it again each time, while it holds this lock, which is a folder.
 */
function whileLocked<Result>(path: string, work: () => Result): Result {
  const lock = `${path}.lock`;
  const take = (): boolean => attempt(() => (Deno.mkdirSync(lock), true)) ?? false;
  const isHeld = (): boolean =>
    Math.abs(Date.now() - (attempt(() => Deno.statSync(lock).mtime!.getTime()) ?? 0)) < STALE_LOCK_MILLISECONDS;
  let isOwn: boolean;
  while (!(isOwn = take()) && isHeld()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  isOwn ||= take();
  try {
    return work();
  } finally {
    if (isOwn) attempt(() => Deno.removeSync(lock));
  }
}
