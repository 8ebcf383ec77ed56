import type { Workspace } from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { type Client, installCommand, type WiringFile } from "../../agents/clients/client.ts";
import { agentsFound } from "../../agents/clients/mod.ts";
import { hasByteOrderMark, isOutdated, readWiring, wireClient, wiredClientFiles } from "../../agents/clients/wire.ts";
import { print, warn } from "../../cli/terminal.ts";
import { Refusal } from "../../cli/verb.ts";
import type { SettingsChange } from "../../edits/settings-files.ts";

export function tellWired({ path, isChanged, backup }: SettingsChange, workspace: Workspace): void {
  print(`${isChanged ? "Wired the gate in" : "The gate is already wired in"} ${shortPath(path, workspace)}`);
  if (backup) print(`The previous settings are in ${shortPath(backup, workspace)}`);
}

/**
 * Refuses a file that cannot be wired. A client takes a relative folder, and so a quoted `~`, from wherever it starts.
 */
export function requireWirable(file: WiringFile, { env }: Workspace): void {
  const { client: { movedBy }, scope } = file;
  if (scope === "user" && movedBy && /^[^/]/.test(env[movedBy] ?? "")) {
    throw new Refusal(`${movedBy} must be an absolute path. Nothing was changed.`, 1);
  }
  file.wired();
}

/** Wires one client, and says what is left for the user to do. */
export function installFor({ client, scope }: WiringFile, workspace: Workspace): void {
  // The client may have written to the file while the program was being copied.
  const before = readWiring(client, scope, workspace);
  const hadMark = hasByteOrderMark(before);
  const change = wireClient(before, workspace);
  tellWired(change, workspace);
  if (hadMark) print("Its byte order mark is removed, since some clients cannot read a file that has one.");

  const file = readWiring(client, scope, workspace);
  const advice = client.afterWiring?.(file, workspace, change.isChanged);
  if (advice) print(advice);
  const wired = wiredClientFiles(workspace).filter((other) => other.client === client);
  for (const { level, message, fix } of client.checkSwitches?.(wired, workspace) ?? []) {
    if (level === "FAIL") warn(`warning: ${client.title} is not guarded here. ${message} ${fix}`);
  }
}

/** Names the clients that were not asked for, and that are unguarded or wired by another version. */
export function nameOthers(chosen: Client[], workspace: Workspace): void {
  const wired = wiredClientFiles(workspace);
  for (const file of wired.filter((file) => !chosen.includes(file.client) && isOutdated(file))) {
    print(`${file.client.title}'s wiring is not this version's. ${installCommand(file)} updates it.`);
  }
  const others = agentsFound(workspace).clients.filter((client) => !wired.some((file) => file.client === client));
  if (others.length === 0) return;
  print(`\nAlso found, and not wired: ${others.map(({ title }) => title).join(", ")}.`);
  print(
    `To guard ${others.length > 1 ? "them" : "it"} too: hookctl install --agent ${
      others.length > 1 ? "all" : others[0].name
    }`,
  );
}
