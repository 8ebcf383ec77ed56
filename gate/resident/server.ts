// The resident gate: an MCP server on standard input and output. It lists no tool, so only hooks can call it. The
// official library would bring Node's modules and a schema check into every call, for three methods.
import { claude } from "../agents/claude/mod.ts";
import { findWorkspace } from "../host/workspace.ts";
import { VERSION } from "../store/version.ts";
import type { Environment } from "../system/environment.ts";
import { attempt, writeAll } from "../system/files.ts";
import type { Wait } from "./gates.ts";
import { Lines } from "../system/lines.ts";
import { Relay } from "./relay.ts";

const PROTOCOL_VERSION = "2025-11-25";
const NO_SUCH_METHOD = -32601;

interface Message {
  id?: string | number;
  method?: string;
  params?: { name?: string; arguments?: Record<string, unknown>; requestId?: string | number };
}

/** Serves until the client closes the input. Calls are answered as they finish, in any order. */
export async function serve(
  executable: string,
  env: Environment,
  input: Pick<Deno.FsFile, "read">,
  output: Pick<Deno.FsFile, "writeSync">,
): Promise<number> {
  Deno.permissions.revokeSync({ name: "write" });
  Deno.permissions.revokeSync({ name: "run", command: "git" });
  const relay = new Relay(executable, await findWorkspace(claude.startFolder(env) ?? "/", env, claude));
  const waits = new Map<unknown, Wait>();

  const responseTo = async ({ id, method, params }: Message): Promise<object | undefined> => {
    if (method === "initialize") {
      const serverInfo = { name: "hookctl", version: VERSION };
      return { result: { protocolVersion: PROTOCOL_VERSION, capabilities: { tools: {} }, serverInfo } };
    }
    if (method === "ping") return { result: {} };
    if (method === "tools/list") return { result: { tools: [] } };
    if (method !== "tools/call") return { error: { code: NO_SUCH_METHOD, message: "Method not found" } };
    const wait: Wait = {};
    waits.set(id, wait);
    const text = await relay.answer(params?.arguments ?? {}, params?.name === "checks", wait);
    waits.delete(id);
    return wait.isOver ? undefined : { result: { content: [{ type: "text", text: text || "{}" }] } };
  };
  const receive = async (message: Message): Promise<void> => {
    const { id, method, params } = message;
    const cancelled = method === "notifications/cancelled" && waits.get(params?.requestId);
    if (cancelled) {
      cancelled.isOver = true;
      cancelled.stop?.();
    }
    const response = id !== undefined && method && await responseTo(message);
    if (response) attempt(() => writeAll(output, `${JSON.stringify({ jsonrpc: "2.0", id, ...response })}\n`));
  };

  const pending = new Set<Promise<unknown>>();
  const lines = new Lines();
  const bytes = new Uint8Array(64 << 10);
  for (let count; (count = await input.read(bytes)) !== null;) {
    for (const line of lines.of(bytes.subarray(0, count))) {
      const work: Promise<unknown> = receive(attempt(() => JSON.parse(line)) ?? {}).then(() => pending.delete(work));
      pending.add(work);
    }
  }
  await Promise.all(pending);
  return 0;
}
