import { foldCase, folderAround, type Host, remembered } from "../../lexer/mod.ts";

/** Finds out which disks ignore case, from the few folders that the gate may look at. */
export class LetterCase {
  readonly #probes = new Map<string, boolean | undefined>();
  readonly #foldedNames = new Map<string, string[]>();

  /** The first of the `visible` folders speaks for paths that are no nearer to another. */
  constructor(readonly host: Host, readonly visible: string[]) {}

  /** What cannot be seen is taken to be on the same disk as the nearest folder that can. */
  isIgnoredAt(path: string): boolean {
    const around = folderAround(path, this.visible);
    let answer = around === undefined ? undefined : this.#probe(around);
    if (answer !== undefined) return answer;
    for (const { folder } of this.#nearestFirst(path, this.visible)) answer ??= this.#probe(folder);
    return answer ?? Deno.build.os === "darwin";
  }

  /** The path with the names that it shares with one of these folders spelled as they are there. */
  spelledLike(path: string, folders: string[]): string {
    const [{ folder, shared }] = this.#nearestFirst(path, folders);
    const spelled = [...folder.split("/", shared), ...path.split("/").slice(shared)].join("/");
    return spelled !== path && this.host.ignoresCase(path) ? spelled : path;
  }

  #nearestFirst(path: string, folders: string[]): { folder: string; shared: number }[] {
    const names = foldCase(path).split("/");
    return folders.map((folder) => {
      const own = remembered(this.#foldedNames, folder, () => foldCase(folder).split("/"));
      const differsAt = own.findIndex((name, index) => name !== names[index]);
      return { folder, shared: differsAt === -1 ? own.length : differsAt };
    }).sort((a, b) => b.shared - a.shared);
  }

  /** Whether an entry is found under a name that is not listed. Nothing if the folder has no entry to try. */
  #probe(folder: string): boolean | undefined {
    return remembered(this.#probes, folder, () => {
      const entries = this.host.list(folder) ?? [];
      const name = entries.find(({ name, isSymlink }) => !isSymlink && /[a-z]/i.test(name))?.name;
      const other = name?.replace(/[a-z]/i, (letter) => letter < "a" ? letter.toLowerCase() : letter.toUpperCase());
      if (other === undefined) return undefined;
      return !entries.some(({ name }) => name === other) && this.host.stat(`${folder}/${other}`).kind !== "missing";
    });
  }
}
