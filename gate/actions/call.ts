import type { HookEvent } from "../../rules/mod.ts";
import type { Workspace } from "../host/workspace.ts";
import { claim } from "../store/once.ts";

/** One call of the gate. */
export interface Call {
  event: HookEvent;
  workspace: Workspace;
  /** The settings file that started this gate. */
  wiring: string;
}

const owners = new WeakMap<Call, boolean>();

/** User and project settings may both start a gate for one event. True in the one that logs and runs commands. */
export function isOwner(call: Call): boolean {
  const { event, wiring, workspace } = call;
  const { hook_event_name, session_id, tool_use_id } = event;
  if (!owners.has(call)) {
    owners.set(
      call,
      claim(JSON.stringify(tool_use_id ? [hook_event_name, session_id, tool_use_id] : event), wiring, workspace),
    );
  }
  return owners.get(call)!;
}
