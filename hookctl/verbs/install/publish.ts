import { attempt, nameFor } from "../../../gate/mod.ts";
import { launcher } from "../../build/launcher.ts";

/** A gate that started before an upgrade may use its library for as long as its hook may run. */
const RETIRED_MILLISECONDS = 3600 * 1000;

/** A built program: one compiled file, or a folder of bundles and the Deno that runs them. */
export type Program = { executable: string } | Launched;

interface Launched {
  bundles: string;
  runtime: string;
  /** A hard link to the runtime will do. An installed program has a copy, which nothing else can change. */
  mayLink?: boolean;
}

/**
 * Makes `folder/hookctl` the program. Every file appears whole and the executable last, and a library is named for its
 * content. So each caller meets the old program or the new one, whatever else is running or gets killed.
 */
export function publish(program: Program, folder: string): void {
  Deno.mkdirSync(folder, { recursive: true });
  const executable = `${folder}/hookctl`;
  const previous = libraryOf(executable);
  let current: string | undefined;
  if ("executable" in program) put(executable, 0o755, (draft) => Deno.copyFileSync(program.executable, draft));
  else {
    current = `lib/deno-${Deno.version.deno}-${digestOf(program.bundles)}`;
    fill(`${folder}/${current}`, program);
    put(executable, 0o755, (draft) => Deno.writeTextFileSync(draft, launcher(current!)));
  }
  if (previous) attempt(() => Deno.utimeSync(`${folder}/${previous}`, new Date(), new Date()));
  attempt(() => clear(folder, [current, libraryOf(executable)]));
}

/** The library that a launcher starts, from the launcher's folder. A compiled executable has none. */
export function libraryOf(executable: string): string | undefined {
  const text = attempt(() => Deno.statSync(executable).size < 1 << 16 ? Deno.readTextFileSync(executable) : "");
  return /lib\/deno-[\w.+-]+/.exec(text ?? "")?.[0];
}

/** Names the content of a folder's bundles. */
export function digestOf(folder: string): string {
  return nameFor(bundlesIn(folder).map((name) => name + Deno.readTextFileSync(`${folder}/${name}`)).join("\0"));
}

function bundlesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.endsWith(".js")).sort();
}

function fill(library: string, { bundles, runtime, mayLink }: Launched): void {
  Deno.mkdirSync(library, { recursive: true });
  for (const name of bundlesIn(bundles)) {
    put(`${library}/${name}`, 0o644, (draft) => Deno.copyFileSync(`${bundles}/${name}`, draft));
  }
  const { size } = Deno.statSync(runtime);
  const isRuntime = (path: string): boolean => attempt(() => Deno.statSync(path).size) === size;
  if (isRuntime(`${library}/deno`)) return Deno.chmodSync(`${library}/deno`, 0o755);
  // Libraries of one Deno version share its large file.
  const libraries = library.slice(0, library.lastIndexOf("/"));
  const twin = [...Deno.readDirSync(libraries)].filter(({ name }) => name.startsWith(`deno-${Deno.version.deno}-`))
    .map(({ name }) => `${libraries}/${name}/deno`).find(isRuntime) ?? (mayLink ? runtime : undefined);
  put(`${library}/deno`, 0o755, (draft) => {
    if (!twin || !attempt(() => (Deno.linkSync(twin, draft), true))) Deno.copyFileSync(runtime, draft);
  });
}

function put(path: string, mode: number, write: (draft: string) => void): void {
  const draft = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    write(draft);
    Deno.chmodSync(draft, mode);
    Deno.renameSync(draft, path);
  } finally {
    attempt(() => Deno.removeSync(draft));
  }
}

/** Removes the libraries that are long out of use, and the drafts of killed runs. */
function clear(folder: string, inUse: (string | undefined)[]): void {
  const below = (inner: string): string[] =>
    attempt(() => [...Deno.readDirSync(`${folder}/${inner}`)].map(({ name }) => inner + name)) ?? [];
  const libraries = below("lib/").filter((path) => path.startsWith("lib/deno-"));
  const drafts = ["", ...libraries.map((path) => `${path}/`)].flatMap(below).filter((path) => path.endsWith(".tmp"));
  for (const path of [...libraries.filter((path) => !inUse.includes(path)), ...drafts]) {
    const changed = attempt(() => Deno.statSync(`${folder}/${path}`).mtime!.getTime()) ?? Date.now();
    if (Date.now() - changed > RETIRED_MILLISECONDS) Deno.removeSync(`${folder}/${path}`, { recursive: true });
  }
}
