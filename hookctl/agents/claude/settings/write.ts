import {
  attempt,
  nameFor,
  type Needs,
  realFolder,
  type Scope,
  settingsPath,
  type Workspace,
  writeAtomically,
} from "../../../../gate/mod.ts";
import { basename, dirname, isInside, resolvePath } from "../../../../lexer/mod.ts";
import { Refusal } from "../../../cli/verb.ts";
import { parsedSettings, readSettings, type SettingsFile } from "./read.ts";

const BACKUPS_KEPT = 20;
const MOST_LINKS = 40;

export interface SettingsChange {
  scope: Scope;
  path: string;
  isChanged: boolean;
  /** A copy of the file as it was. */
  backup?: string;
}

/** What a verb needs to edit these settings files: each real file, and a draft beside it. */
export function settingsNeeds(scopes: Scope[], workspace: Workspace): Required<Pick<Needs, "read" | "write">> {
  const read: string[] = [];
  const write: string[] = [];
  for (const scope of scopes) {
    const path = settingsPath(scope, workspace);
    const hops = hopsFrom(path);
    const target = hops.at(-1)!;
    read.push(...hops, draftOf(target));
    write.push(target, draftOf(target));
    if (!attempt(() => Deno.statSync(dirname(path)))) write.push(dirname(path));
  }
  return { read, write };
}

/** Refuses a file that hookctl cannot read, or whose hooks the client would drop. */
export function requireSound({ problems }: SettingsFile): void {
  if (problems.length === 0) return;
  const advice = "Claude Code does not load hooks from a broken settings file. Nothing was changed; mend it first.";
  throw new Refusal([...problems.slice(0, 10), advice].join("\n"), 1);
}

/**
 * Changes a settings file in one step, after a backup. `edit` gets the text, which is `{}` for a new file; see
 * jsonc-edits.ts. A link stays a link. With `anyTypes`, strict JSON with wrongly typed values is edited too.
 */
export function editSettings(
  scope: Scope,
  workspace: Workspace,
  edit: (text: string) => string,
  { anyTypes = false } = {},
): SettingsChange {
  const file = readSettings(scope, workspace);
  if (!anyTypes || !file.isParsed) requireSound(file);
  const { path } = file;
  const before = file.text.trim() === "" ? "{}\n" : file.text;
  const after = edit(before);
  if (after === before) return { scope, path, isChanged: false };
  const edited = parsedSettings(file, after);
  if (!edited.isParsed || edited.problems.length > file.problems.length) {
    throw new Error(`the edit would break the settings, so nothing was changed: ${edited.problems[0]}`);
  }

  const bom = file.hasBom ? "\uFEFF" : "";
  try {
    const backup = file.exists ? backUp(path, bom + file.text, workspace) : undefined;
    replace(path, bom + after, scope === "user" ? "/" : realFolder(workspace.project, workspace), file.exists);
    return { scope, path, isChanged: true, backup };
  } catch (error) {
    throw new Refusal(`cannot write ${path}, so it is as it was: ${(error as Error).message}`, 1);
  }
}

/** The path, and each one that its links lead to. */
function hopsFrom(path: string): string[] {
  const hops = [path];
  while (hops.length < MOST_LINKS) {
    const last = hops.at(-1)!;
    const link = attempt(() => Deno.readLinkSync(last));
    if (link === undefined) break;
    // `..` in a link counts from the real folder that holds it.
    const real = attempt(() => Deno.realPathSync(last));
    hops.push(real ?? resolvePath(attempt(() => Deno.realPathSync(dirname(last))) ?? dirname(last), link));
  }
  return hops;
}

function draftOf(target: string): string {
  return `${dirname(target)}/.${basename(target)}.${Deno.pid}.tmp`;
}

function replace(path: string, text: string, within: string, exists: boolean): void {
  const target = hopsFrom(path).at(-1)!;
  if (!attempt(() => Deno.statSync(dirname(path)))) Deno.mkdirSync(dirname(path), { recursive: true });
  // Reading has checked where an existing file lies.
  if (!exists && !isInside(target === path ? Deno.realPathSync(dirname(path)) : target, within)) {
    throw new Error("it is a link to a place outside the project");
  }
  // A rename would replace a read-only file, which its owner means to stay as it is.
  if (exists) Deno.openSync(target, { write: true }).close();
  const mode = exists ? Deno.statSync(target).mode! & 0o777 : undefined;
  const draft = draftOf(target);
  attempt(() => Deno.removeSync(draft));
  try {
    Deno.writeTextFileSync(draft, text, { createNew: true, mode });
    if (mode !== undefined) Deno.chmodSync(draft, mode);
    Deno.renameSync(draft, target);
  } finally {
    attempt(() => Deno.removeSync(draft));
  }
}

/** Settings can hold secrets, so backups stay private and out of the project. */
function backUp(path: string, text: string, { state }: Workspace): string {
  const folder = `${state}/backups`;
  const prefix = `${basename(path)}.${nameFor(path)}.`;
  const backup = `${folder}/${prefix}${new Date().toISOString().replaceAll(":", "-")}.bak`;
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeAtomically(backup, text, 0o600);
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.startsWith(prefix)).sort();
  for (const name of names.slice(0, -BACKUPS_KEPT)) attempt(() => Deno.removeSync(`${folder}/${name}`));
  return backup;
}
