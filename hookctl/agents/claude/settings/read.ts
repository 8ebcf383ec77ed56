import {
  attempt,
  confinementOf,
  LinkError,
  loadedSettings,
  readTextFile,
  type Scope,
  type Settings,
  settingsPath,
  type SettingsPlace,
  type Workspace,
} from "../../../../gate/mod.ts";
import {
  isObject,
  type Node,
  type ParseError,
  parseTree,
  positionAt,
  printParseErrorCode,
} from "../../../../lexer/mod.ts";
import { type JsonPath, nodeAt } from "../../../edits/jsonc-edits.ts";
import { typeFaultsIn } from "./schema.ts";

export interface SettingsFile extends SettingsPlace {
  exists: boolean;
  text: string;
  /** It is a link out of the project, so it was not read. */
  linksOut?: boolean;
  /** It is strict JSON. If not, `value` is empty. */
  isParsed: boolean;
  value: Settings;
  /** Why hookctl cannot read it, or the client would drop its hooks. Each as `path:line:column: message`. */
  problems: string[];
}

/** A settings file, or the scope whose file at the root of this checkout is meant. */
export type SettingsTarget = Scope | SettingsPlace;

export function placeFor(target: SettingsTarget, workspace: Workspace): SettingsPlace {
  return typeof target === "string" ? { scope: target, path: settingsPath(target, workspace) } : target;
}

/** Reads a settings file. One that is missing or blank is sound, and empty. */
export function readSettings(target: SettingsTarget, workspace: Workspace): SettingsFile {
  const { scope, path } = placeFor(target, workspace);
  const empty = { scope, path, exists: true, text: "", isParsed: true, value: {}, problems: [] };
  const within = isUsersFile(target, workspace) ? "/" : confinementOf(path, workspace);
  let text: string;
  try {
    text = readTextFile(path, within);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return { ...empty, exists: false };
    const problems = [`${path}:1:1: ${(error as Error).message}`];
    return { ...empty, isParsed: false, problems, linksOut: error instanceof LinkError };
  }
  return parsedSettings(empty, text);
}

/** The files that a session started here loads, the most specific last. */
export function readAllSettings(workspace: Workspace): SettingsFile[] {
  return loadedSettings(workspace).filter((place) => place.scope === "user" || !isUsersFile(place, workspace))
    .map((place) => readSettings(place, workspace));
}

/** Whether it is the user's own file, as the project's is in the home folder. */
export function isUsersFile(target: SettingsTarget, workspace: Workspace): boolean {
  const real = (path: string): string => attempt(() => Deno.realPathSync(path)) ?? path;
  const { scope, path } = placeFor(target, workspace);
  return scope === "user" || real(path) === real(settingsPath("user", workspace));
}

/** The file as it would be with this text. */
export function parsedSettings(file: SettingsFile, text: string): SettingsFile {
  const base = { ...file, text, isParsed: true, value: {}, problems: [] };
  if (/^[ \t\r\n]*$/.test(text)) return base;
  const unparsed = (offset: number, message: string): SettingsFile => ({
    ...base,
    isParsed: false,
    problems: [`${placeAt(base, offset)}: ${message}`],
  });
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const { offset, cause } = syntaxFaultIn(text);
    return unparsed(offset, `not strict JSON: ${cause}.`);
  }
  if (!isObject(value)) return unparsed(0, "the settings must be one JSON object, in { }.");
  const root = attempt(() => parseTree(text));
  if (!root) return unparsed(0, "the file is nested too deeply.");
  const repeated = repeatedKeyIn(root, 0);
  if (repeated) {
    return unparsed(repeated.offset, `"${repeated.value}" is given twice, and the client drops the first. Merge them.`);
  }
  return {
    ...base,
    value,
    problems: typeFaultsIn(value).map(({ path, message }) => `${placeOf(base, path)}: ${message}`),
  };
}

/** The `path:line:column` of a value, or of what should hold it. */
export function placeOf(file: SettingsFile, path: JsonPath): string {
  const node = nodeAt(file.text, path);
  return node || path.length === 0 ? placeAt(file, node?.offset ?? 0) : placeOf(file, path.slice(0, -1));
}

function placeAt({ path, text }: SettingsFile, offset: number): string {
  const { line, column } = positionAt(text, offset);
  return `${path}:${line}:${column}`;
}

function syntaxFaultIn(text: string): { offset: number; cause: string } {
  const errors: ParseError[] = [];
  attempt(() => parseTree(text, errors, { disallowComments: true }));
  if (errors.length === 0) return { offset: 0, cause: "it does not parse" };
  const { error, offset } = errors[0];
  const code = printParseErrorCode(error);
  if (code === "InvalidCommentToken") return { offset, cause: "it has a comment" };
  const before = text.slice(0, offset).trimEnd();
  if (before.endsWith(",") && /[\]}]/.test(text[offset] ?? "")) {
    return { offset: before.length - 1, cause: "it has a trailing comma" };
  }
  return { offset, cause: code.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase() };
}

/** A key that an object on the way to a hook or a permission rule has twice. */
function repeatedKeyIn({ children = [] }: Node, depth: number): Node | undefined {
  const seen = new Set<string>();
  for (const child of children) {
    const [key, value] = child.type === "property" ? child.children! : [undefined, child];
    if (depth === 0 && key!.value !== "hooks" && key!.value !== "permissions") continue;
    if (key && seen.has(key.value)) return key;
    if (key) seen.add(key.value);
    const repeated = depth < 3 ? repeatedKeyIn(value, depth + 1) : undefined;
    if (repeated) return repeated;
  }
}
