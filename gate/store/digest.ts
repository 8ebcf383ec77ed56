import type { Workspace } from "../host/workspace.ts";
import { attempt, writeAtomically } from "../system/files.ts";
import { firstWritten } from "./once.ts";

const KEY_LENGTH = 36;

/**
 * A name for a text that may hold a secret. With a plain hash, whoever saw a log line could try passwords in place of
 * `[redacted]` until the name came out. So it is keyed, with a random key that stays in the state folder.
 */
export async function digestOf(text: string, workspace: Workspace): Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(keyOf(workspace)), algorithm, false, ["sign"]);
  const [low, high] = new Uint32Array(await crypto.subtle.sign("HMAC", key, encoder.encode(text)));
  return `${low.toString(36)}-${high.toString(36)}`;
}

function keyOf({ state }: Workspace): string {
  const path = `${state}/ids.key`;
  const fresh = crypto.randomUUID();
  const stored = attempt(() => Deno.readTextFileSync(path)) || firstWritten(path, fresh);
  if (stored?.length === KEY_LENGTH) return stored;
  attempt(() => writeAtomically(path, fresh, 0o600));
  return fresh;
}
