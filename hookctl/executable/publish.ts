import { attempt, nameFor, writeAtomically } from "../../gate/mod.ts";
import { dirname } from "../../lexer/mod.ts";
import { CACHES, COMPILED, launcher, LICENSES } from "../build/launcher.ts";

/** A gate that started before an upgrade may use its library for as long as its hook may run. */
const RETIRED_MILLISECONDS = 3600 * 1000;

/** A built program: one compiled file, or a folder of bundles and the Deno that runs them. */
export type BuiltProgram = { executable: string } | Launched;

interface Launched {
  bundles: string;
  runtime: string;
  /** A hard link to the runtime will do. An installed program has a copy, which nothing else can change. */
  mayLink?: boolean;
}

/**
 * Installs the program in a library, behind the launcher `folder/hookctl`. Each file is written atomically, the
 * launcher last, and a library's name holds its digest. So a caller starts either the old program or the new one, even
 * if this process is killed.
 */
export function publish(program: BuiltProgram, licenses: string, folder: string): void {
  Deno.mkdirSync(folder, { recursive: true });
  const executable = `${folder}/hookctl`;
  const previous = libraryOf(executable);
  const current = `lib/deno-${Deno.version.deno}-${digestOf(program)}`;
  const library = `${folder}/${current}`;
  for (const cache of Object.values(CACHES)) attempt(() => Deno.mkdirSync(`${library}/${cache}`, { recursive: true }));
  if ("executable" in program) copyExecutable(program.executable, `${library}/${COMPILED}`);
  else copyLibrary(library, program);
  writeAtomically(`${library}/${LICENSES}`, licenses, 0o644);
  writeAtomically(executable, launcher(current, "executable" in program ? "compiled" : "beside"), 0o755);
  if (previous) attempt(() => Deno.utimeSync(`${folder}/${previous}`, new Date(), new Date()));
  attempt(() => removeUnused(folder, [current, libraryOf(executable)]));
}

/** The library that a launcher starts, from the launcher's folder. A compiled executable has none. */
export function libraryOf(executable: string): string | undefined {
  const text = attempt(() => Deno.statSync(executable).size < 1 << 16 ? Deno.readTextFileSync(executable) : "");
  return /lib\/deno-[\w.+-]+/.exec(text ?? "")?.[0];
}

export function programIn(library: string): BuiltProgram {
  const executable = `${library}/${COMPILED}`;
  return attempt(() => Deno.statSync(executable)) ? { executable } : { bundles: library, runtime: `${library}/deno` };
}

/** A digest of the bundles. For a compiled program, which is one file that is replaced whole, its size will do. */
export function digestOf(program: BuiltProgram): string {
  if ("executable" in program) return nameFor(String(Deno.statSync(program.executable).size));
  const { bundles } = program;
  return nameFor(bundlesIn(bundles).map((name) => name + Deno.readTextFileSync(`${bundles}/${name}`)).join("\0"));
}

export function copyExecutable(from: string, to: string): void {
  writeAtomically(to, (draft) => Deno.copyFileSync(from, draft), 0o755);
}

function bundlesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.endsWith(".js")).sort();
}

function copyLibrary(library: string, { bundles, runtime, mayLink }: Launched): void {
  Deno.mkdirSync(library, { recursive: true });
  for (const name of bundlesIn(bundles)) {
    writeAtomically(`${library}/${name}`, (draft) => Deno.copyFileSync(`${bundles}/${name}`, draft), 0o644);
  }
  const { size } = Deno.statSync(runtime);
  const isRuntime = (path: string): boolean => attempt(() => Deno.statSync(path).size) === size;
  if (isRuntime(`${library}/deno`)) return Deno.chmodSync(`${library}/deno`, 0o755);
  // Libraries of one Deno version share its large file.
  const libraries = dirname(library);
  const shared = [...Deno.readDirSync(libraries)].filter(({ name }) => name.startsWith(`deno-${Deno.version.deno}-`))
    .map(({ name }) => `${libraries}/${name}/deno`).find(isRuntime) ?? (mayLink ? runtime : undefined);
  writeAtomically(`${library}/deno`, (draft) => {
    if (!shared || !attempt(() => (Deno.linkSync(shared, draft), true))) Deno.copyFileSync(runtime, draft);
  }, 0o755);
}

/** Removes the libraries that are long out of use, and the drafts of killed runs. */
function removeUnused(folder: string, inUse: (string | undefined)[]): void {
  const below = (inner: string): string[] =>
    attempt(() => [...Deno.readDirSync(`${folder}/${inner}`)].map(({ name }) => inner + name)) ?? [];
  const libraries = below("lib/").filter((path) => path.startsWith("lib/deno-"));
  const drafts = ["", ...libraries.map((path) => `${path}/`)].flatMap(below).filter((path) => path.endsWith(".tmp"));
  for (const path of [...libraries.filter((path) => !inUse.includes(path)), ...drafts]) {
    const changed = attempt(() => Deno.statSync(`${folder}/${path}`).mtime!.getTime()) ?? Date.now();
    if (Date.now() - changed > RETIRED_MILLISECONDS) Deno.removeSync(`${folder}/${path}`, { recursive: true });
  }
}
