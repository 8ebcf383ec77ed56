import { attempt, LocalHost, type Workspace } from "../../gate/mod.ts";
import { parseJsonc, resolvePath } from "../../lexer/mod.ts";

const DEEPEST = 5;
const MOST_FOLDERS = 5000;
const NOT_SOURCE = /^(?:\..*|node_modules|vendor|v?env|target|dist|build|out|site-packages|fixtures|testdata)$/;

/** The project's files, by their paths from its root. What is missing or unreadable is empty. */
export class ProjectFiles {
  readonly #host: LocalHost;

  constructor(workspace: Workspace) {
    this.#host = new LocalHost(workspace);
  }

  /** The first of these that exists. */
  find(...names: string[]): string | undefined {
    return names.find((name) => /file|directory/.test(this.#host.stat(resolvePath(this.#host.project, name)).kind));
  }

  /** The first name in the root that matches. */
  findLike(pattern: RegExp): string | undefined {
    return this.#host.list(this.#host.project)?.map(({ name }) => name).sort().find((name) => pattern.test(name));
  }

  /** The first of these whose text matches. */
  findWith(pattern: RegExp, ...names: string[]): string | undefined {
    return names.find((name) => pattern.test(this.text(name)));
  }

  text(name: string): string {
    return attempt(() => this.#host.readText(resolvePath(this.#host.project, name))) ?? "";
  }

  /** A value in a JSON file. */
  field(name: string, ...keys: string[]): unknown {
    return keys.reduce((value, key) => value?.[key], attempt(() => parseJsonc(this.text(name))));
  }

  /** The outermost source folders whose paths match. */
  folders(pattern: RegExp): string[] {
    const found: string[] = [];
    const queue = [""];
    for (const folder of queue) {
      for (const { name, isDirectory } of this.#host.list(resolvePath(this.#host.project, folder)) ?? []) {
        if (!isDirectory || NOT_SOURCE.test(name)) continue;
        if (pattern.test(folder + name)) found.push(folder + name);
        else if (folder.split("/").length < DEEPEST && queue.length < MOST_FOLDERS) queue.push(`${folder}${name}/`);
      }
    }
    return found.sort();
  }
}
