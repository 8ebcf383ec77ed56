import { loadedSettings, SCOPES, type Workspace } from "../../../../gate/mod.ts";
import { Refusal } from "../../../cli/verb.ts";
import { excludePersonalFiles, excludingNeeds } from "../../../edits/personal-files.ts";
import { type FileNeeds, requireInProject, userFileNeeds, writeUserFile } from "../../../edits/user-files.ts";
import { MANAGED_FOLDER } from "./managed.ts";
import { isUsersFile, parsedSettings, placeFor, readSettings, type SettingsFile, type SettingsTarget } from "./read.ts";

export interface SettingsChange {
  path: string;
  isChanged: boolean;
  /** A copy of the file as it was. */
  backup?: string;
}

/** What a verb needs to read all settings files, and to edit these. */
export function settingsNeeds(edited: SettingsTarget[], workspace: Workspace): FileNeeds {
  const places = edited.map((target) => placeFor(target, workspace));
  const needsOf = (targets: SettingsTarget[]): FileNeeds =>
    userFileNeeds(targets.map((target) => placeFor(target, workspace).path));
  const exclude = places.some(({ scope }) => scope === "local") ? excludingNeeds(workspace) : [];
  return {
    read: [...needsOf([...SCOPES, ...loadedSettings(workspace)]).read, MANAGED_FOLDER, ...exclude],
    write: [...needsOf(places).write, ...exclude],
  };
}

/** Refuses a file that hookctl cannot read, or whose hooks the client would drop. */
export function requireValid({ problems }: SettingsFile): void {
  if (problems.length === 0) return;
  const advice = "Claude Code does not load hooks from a broken settings file. Nothing was changed; mend it first.";
  throw new Refusal([...problems.slice(0, 10), advice].join("\n"), 1);
}

/**
 * Changes a settings file. `edit` gets its text, which is `{}` for a new file. A file with wrongly typed values is
 * refused, unless `anyTypes` is set.
 */
export function editSettings(
  target: SettingsTarget,
  workspace: Workspace,
  edit: (text: string) => string,
  { anyTypes = false } = {},
): SettingsChange {
  const file = readSettings(target, workspace);
  if (!anyTypes || !file.isParsed) requireValid(file);
  const { path } = file;
  const before = file.text.trim() === "" ? "{}\n" : file.text;
  const after = edit(before);
  if (after === before) return { path, isChanged: false };
  const edited = parsedSettings(file, after);
  if (!edited.isParsed || edited.problems.length > file.problems.length) {
    throw new Error(`the edit would break the settings, so nothing was changed: ${edited.problems[0]}`);
  }
  if (!isUsersFile(file, workspace)) requireInProject(path, workspace);
  if (file.scope === "local") excludePersonalFiles(workspace);
  return { path, isChanged: true, backup: writeUserFile(path, after, workspace) };
}
