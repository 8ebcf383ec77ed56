import type { HookEvent } from "../../rules/mod.ts";
import type { Agent } from "../agents/agent.ts";
import type { Workspace } from "../host/workspace.ts";
import { attempt, nameFor, removeOlderThan, writeAtomically } from "../system/files.ts";

const KEPT_DAYS = 30;

/** The folders that the user has added to this event's session. A client names each only once, so they are kept. */
export async function sessionFolders(event: HookEvent, agent: Agent, workspace: Workspace): Promise<string[]> {
  if (event.session === undefined) return [];
  const store = `${workspace.state}/sessions`;
  const path = `${store}/${nameFor(event.session)}`;
  const known = attempt(() => Deno.readTextFileSync(path).split("\0").filter((folder) => folder[0] === "/")) ?? [];
  const added = (await agent.foldersAddedBy(event, workspace)).filter((folder) => !known.includes(folder));
  if (added.length === 0) return known;
  attempt(() => writeAtomically(path, [...known, ...added].join("\0"), 0o600));
  removeOlderThan(store, KEPT_DAYS);
  return [...known, ...added];
}
