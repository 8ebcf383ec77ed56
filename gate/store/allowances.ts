import type { HookEvent } from "../../rules/mod.ts";
import type { Call } from "../actions/call.ts";
import type { Workspace } from "../host/workspace.ts";
import { attempt, nameFor, writeAtomically } from "../system/files.ts";
import { digestOf } from "./digest.ts";
import { claim } from "./once.ts";

/** An allowance that is not used lapses after this time. */
export const ALLOWANCE_MINUTES = 15;

/** Names a call by what it does and where. */
export function fingerprintOf({ event, workspace }: Pick<Call, "event" | "workspace">): Promise<string> {
  return digestOf(identityOf(event), workspace);
}

/** An agent words its description anew each time. */
function identityOf({ tool, input = {}, cwd, prompt }: HookEvent): string {
  const fields = Object.entries(input).filter(([key]) => key !== "description" && key !== "timeout");
  return JSON.stringify([tool, fields.sort(([a], [b]) => a < b ? -1 : 1), cwd, prompt]);
}

function pathOf(fingerprint: string, { state }: Workspace): string {
  return `${state}/allow-once/${fingerprint}`;
}

/** Lets the call with this fingerprint through, once. */
export function allow(fingerprint: string, workspace: Workspace): void {
  writeAtomically(pathOf(fingerprint, workspace), String(Date.now() + ALLOWANCE_MINUTES * 60_000), 0o600);
}

/**
 * Uses up the allowance for a call, if there is one. Each of the gates that the settings start for that one call is let
 * through, once.
 */
export function useAllowance(fingerprint: string, { event, wiring, workspace }: Call): boolean {
  const read = (name: string): string | undefined => attempt(() => Deno.readTextFileSync(pathOf(name, workspace)));
  // Older log entries name a call by a plain hash.
  const lapses = read(fingerprint) ?? read(nameFor(identityOf(event)));
  if (!(Number(lapses) > Date.now())) return false;
  const subject = `${fingerprint} ${lapses}`;
  const options = { otherwise: false };
  return claim(subject, String(event.callId), workspace, options) &&
    claim(`${subject} ${wiring}`, String(Math.random()), workspace, options);
}
