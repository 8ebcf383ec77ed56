import type { HookEvent } from "../../rules/mod.ts";
import type { Call } from "../actions/call.ts";
import type { Workspace } from "../host/workspace.ts";
import { attempt, nameFor, removeOlderThan, writeAtomically } from "../system/files.ts";
import { digestOf } from "./digest.ts";
import { claim } from "./once.ts";

/** An allowance that is not used lapses after this time. */
export const ALLOWANCE_MINUTES = 15;
/** A session can be resumed for this long, and its lifted rules with it. */
const LIFT_DAYS = 30;

/** Names a call by what it does and where. */
export function fingerprintOf({ event, workspace }: Pick<Call, "event" | "workspace">): Promise<string> {
  return digestOf(identityOf(event), workspace);
}

/** An agent words its description anew each time. */
function identityOf({ tool, input = {}, cwd, prompt }: HookEvent): string {
  const fields = Object.entries(input).filter(([key]) => key !== "description" && key !== "timeout");
  return JSON.stringify([tool, fields.sort(([a], [b]) => a < b ? -1 : 1), cwd, prompt]);
}

function pathOf(fingerprint: string, { state }: Workspace, session?: string): string {
  return `${state}/allow-once/${fingerprint}${session === undefined ? "" : `.${nameFor(session)}`}`;
}

/** Lets the call with this fingerprint through, once: in that session, or else in any. */
export function allow(fingerprint: string, workspace: Workspace, session?: string): void {
  writeAtomically(pathOf(fingerprint, workspace, session), String(Date.now() + ALLOWANCE_MINUTES * 60_000), 0o600);
  removeOlderThan(`${workspace.state}/allow-once`, 1);
}

/**
 * Uses up the allowance for a call, if there is one. Each of the gates that the settings start for that one call is let
 * through, once.
 */
export function useAllowance(fingerprint: string, { event, wiring, workspace }: Call): boolean {
  // The first to claim this says whether the call was let through, which then holds for its second form.
  const granted = `granted ${event.session} ${event.callId}`;
  if (event.isSecondForm && !claim(granted, "no", workspace)) return true;
  // Older log entries name a call by a plain hash.
  const anywhere = [fingerprint, nameFor(identityOf(event))].map((name) => pathOf(name, workspace));
  const lapses = Math.max(
    ...[pathOf(fingerprint, workspace, event.session), ...anywhere].map((path) =>
      Number(attempt(() => Deno.readTextFileSync(path))) || 0
    ),
  );
  if (lapses <= Date.now()) return false;
  const subject = `${fingerprint} ${lapses}`;
  const options = { otherwise: false };
  const isAllowed = claim(subject, String(event.callId), workspace, options) &&
    claim(`${subject} ${wiring}`, String(Math.random()), workspace, options);
  if (isAllowed) claim(granted, "yes", workspace);
  return isAllowed;
}

/** Turns a rule off for one session. */
export function lift(id: string, session: string, workspace: Workspace): void {
  const lifted = [...new Set([...liftedIn(session, workspace), id])];
  writeAtomically(liftsPathOf(session, workspace), [session, ...lifted].join("\0"), 0o600);
  removeOlderThan(`${workspace.state}/lifted`, LIFT_DAYS);
}

/** The ids of the rules that the user has lifted for a session. */
export function liftedIn(session: string, workspace: Workspace): string[] {
  const [owner, ...ids] = attempt(() => Deno.readTextFileSync(liftsPathOf(session, workspace)).split("\0")) ?? [];
  return owner === session ? ids : [];
}

function liftsPathOf(session: string, { state }: Workspace): string {
  return `${state}/lifted/${nameFor(session)}`;
}
