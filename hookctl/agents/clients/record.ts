// Where `install` has wired the gate. Most verbs may not look into other clients' folders, and none into other projects.
import { attempt, readTextFile, type SettingsPlace, type Workspace, writeAtomically } from "../../../gate/mod.ts";
import { isInside } from "../../../lexer/mod.ts";

export interface WiredPlace extends SettingsPlace {
  agent: string;
}

function recordPath({ state }: Workspace): string {
  return `${state}/wiring.json`;
}

export function recordedPlaces(workspace: Workspace): WiredPlace[] {
  const places = attempt(() => JSON.parse(readTextFile(recordPath(workspace))).places);
  return Array.isArray(places) ? places.filter((place) => typeof place?.path === "string") : [];
}

/** The record only improves messages and `--purge`, so a failure to write it stops nothing. */
export function recordPlace({ agent, scope, path }: WiredPlace, isWired: boolean, workspace: Workspace): void {
  const recorded = recordedPlaces(workspace);
  if (recorded.some((place) => place.path === path) === isWired) return;
  const places = isWired ? [...recorded, { agent, scope, path }] : recorded.filter((place) => place.path !== path);
  attempt(() => writeAtomically(recordPath(workspace), `${JSON.stringify({ format: 1, places })}\n`, 0o600));
}

/** Whether a client other than Claude Code has been wired for this project. */
export function guardsOtherClient(workspace: Workspace): boolean {
  return recordedPlaces(workspace).some(({ agent, scope, path }) =>
    agent !== "claude" && (scope === "user" || isInside(path, workspace.project))
  );
}
