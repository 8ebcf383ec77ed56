import { type Scope, SCOPES, settingsPath, type Workspace } from "../../../../gate/mod.ts";
import { Refusal } from "../../../cli/verb.ts";
import { type FileNeeds, requireInProject, userFileNeeds, writeUserFile } from "../../../edits/user-files.ts";
import { isUsersFile, parsedSettings, readSettings, type SettingsFile } from "./read.ts";

export interface SettingsChange {
  path: string;
  isChanged: boolean;
  /** A copy of the file as it was. */
  backup?: string;
}

/** What a verb needs to read all settings files, and to edit those of these scopes. */
export function settingsNeeds(edited: Scope[], workspace: Workspace): FileNeeds {
  const needsOf = (scopes: Scope[]): FileNeeds => userFileNeeds(scopes.map((scope) => settingsPath(scope, workspace)));
  return { read: needsOf(SCOPES).read, write: needsOf(edited).write };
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
  scope: Scope,
  workspace: Workspace,
  edit: (text: string) => string,
  { anyTypes = false } = {},
): SettingsChange {
  const file = readSettings(scope, workspace);
  if (!anyTypes || !file.isParsed) requireValid(file);
  const { path } = file;
  const before = file.text.trim() === "" ? "{}\n" : file.text;
  const after = edit(before);
  if (after === before) return { path, isChanged: false };
  const edited = parsedSettings(file, after);
  if (!edited.isParsed || edited.problems.length > file.problems.length) {
    throw new Error(`the edit would break the settings, so nothing was changed: ${edited.problems[0]}`);
  }
  if (!isUsersFile(scope, workspace)) requireInProject(path, workspace);
  return { path, isChanged: true, backup: writeUserFile(path, after, workspace) };
}
