import { BULK_SHARE, gapsIn, Journal, MEGABYTE, SNAPSHOT_MILLISECONDS, type Workspace } from "../../../gate/mod.ts";
import { basename, shortPath } from "../../../lexer/mod.ts";
import { counted, excerpt, isDependencyOrCache, type SnapshotSettings } from "../../../rules/mod.ts";
import type { Finding } from "../../cli/finding.ts";
import { writeFailureIn } from "./log.ts";

const MOST_NAMED = 5;

/** Whether copies can be taken, and which of the project's unsaved work `undo` could not bring back. */
export async function checkSnapshots(settings: SnapshotSettings, workspace: Workspace): Promise<Finding[]> {
  const check = "snapshots";
  if (settings.enabled === false) {
    return [{ level: "PASS", check, message: "They are switched off, so `hookctl undo` can bring nothing back." }];
  }
  const journal = new Journal(workspace, settings);
  const { folder, capacity, usage, settings: { fileMegabytes, days } } = journal.store;
  const failure = writeFailureIn(folder);
  if (failure) {
    const fix = `Make ${folder} a folder that you can write to, with room on its disk.`;
    return [{ level: "FAIL", check, message: `No copy can be taken: ${failure}`, fix }];
  }

  const { files, bytes, tooLarge, histories, skipped } = await gapsIn(journal, Date.now() + SNAPSHOT_MILLISECONDS);
  const named = (paths: string[]): string =>
    paths.slice(0, MOST_NAMED).map((path) => excerpt(shortPath(path, workspace))).join(", ") +
    (paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "");
  const skippedAs = (cause: string): string[] => Object.keys(skipped).filter((path) => skipped[path] === cause);
  const findings: Finding[] = [];
  const warn = (paths: string[], what: string, fix: string): void =>
    void (paths.length > 0 && findings.push({ level: "WARN", check, message: `${what}: ${named(paths)}.`, fix }));
  const raise = (key: string): string => `Raise "${key}" under "snapshots" in your own rule file, or keep a backup.`;

  const homes = journal.roots.filter((root) => journal.holdsHome(root));
  warn(homes, "Only files that a call names are copied in", "Start the agent in a project's folder.");
  warn(tooLarge, `Files over ${fileMegabytes} MB are not copied`, raise("fileMegabytes"));
  warn(skippedAs("too many files"), "These folders hold too many files to be copied", "Keep a backup of them.");
  warn(skippedAs("unreadable"), "These folders cannot be read", "Change their permissions, or keep a backup.");
  if (bytes > capacity * BULK_SHARE) {
    const message = `The unsaved work here takes ${sizeOf(bytes)}, so its largest files find no room in the store.`;
    findings.push({ level: "WARN", check, message, fix: raise("storeMegabytes") });
  }
  const outputs = skippedAs("output").filter((path) => !isDependencyOrCache(basename(path)));
  const message =
    `They cover ${counted(files, "unsaved file")} here (${sizeOf(bytes)}), for ${counted(days, "day")}. ` +
    `The store holds ${sizeOf(usage)} of ${sizeOf(capacity)}.` +
    (outputs.length > 0 ? ` Left out as build output: ${named(outputs)}.` : "") +
    (histories.length > 0 ? ` Too large to copy, so push your commits: ${named(histories)}.` : "");
  return [{ level: "PASS", check, message }, ...findings];
}

function sizeOf(bytes: number): string {
  return bytes < MEGABYTE ? `${Math.ceil(bytes / 1024)} KB` : `${Math.round(bytes / MEGABYTE)} MB`;
}
