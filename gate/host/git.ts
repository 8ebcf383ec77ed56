import type { Change, GitFacts } from "../../lexer/mod.ts";
import type { Environment, Finished } from "../system/spawn.ts";
import { changesByPath, statusArguments } from "./git-status.ts";
import { runGit } from "./run-git.ts";

/** All of git's answers for one call must come within this time. */
const DEADLINE_MILLISECONDS = 2000;
/** Questions that are put to git at the same time. */
const MOST_AT_ONCE = 8;
/** Git's exit code when it finds no repository, folder or revision. */
const NOT_FOUND = 128;

/** Git's answers. A question is noted the first time, and can be answered after `settle`. */
export class Git implements GitFacts {
  readonly #answers = new Map<string, unknown>();
  readonly #questions = new Map<string, () => Promise<unknown>>();
  readonly #outputs = new Map<string, Promise<Finished | undefined>>();
  /** The paths that the next `git status` covers, by folder and depth of the question. */
  #batches = new Map<string, { paths: Set<string | undefined>; status?: Promise<Status> }>();
  #left = DEADLINE_MILLISECONDS;
  #deadline = 0;

  constructor(readonly env: Environment) {}

  branch(directory: string): string | undefined {
    return this.#ask(["branch", directory], () => this.#branch(directory));
  }

  top(directory: string): string | undefined {
    return this.#ask(
      ["top", directory],
      async () => (await this.#text(directory, ["rev-parse", "--show-toplevel"]))?.slice(0, -1),
    );
  }

  alias(directory: string, name: string): string | undefined {
    const settings = this.#ask(["settings", directory], () => this.#settings(directory));
    return settings && (settings.get(`alias.${name}`) ?? "");
  }

  changes(directory: string, path: string | undefined, withUntracked: boolean): Change[] | null | undefined {
    const key = ["changes", directory, withUntracked].join("\0");
    if (this.#answers.has(`${key}\0${path}`)) return this.#answers.get(`${key}\0${path}`) as Change[];
    const batch = this.#batches.get(key) ?? { paths: new Set() };
    this.#batches.set(key, batch);
    batch.paths.add(path);
    return this.#ask([key, `${path}`], async () => {
      const status = await (batch.status ??= this.#status(directory, [...batch.paths], withUntracked));
      return status && status(path);
    });
  }

  stashes(directory: string): number | undefined {
    return this.#ask(["stashes", directory], () => this.#count(directory, ["--walk-reflogs", "refs/stash"]));
  }

  soleCommits(directory: string, branch: string, doomed: string[], target?: string): number | undefined {
    return this.#ask(["commits", directory, branch, target ?? "", ...doomed], async () => {
      if (target?.[0] === "-") return undefined;
      if (branch === "*") return this.#count(directory, ["--branches", "--not", "HEAD", "--tags", "--remotes"]);
      const name = branch === "HEAD" ? await this.#branch(directory) : branch;
      if (name === undefined) return undefined;
      const others = [name, ...doomed].map((each) => `--exclude=${each}`);
      const holders = [...others, "--branches", "--tags", "--remotes", ...target ? [target] : []];
      return this.#count(directory, [name ? `refs/heads/${name}` : "HEAD", "--not", ...holders]);
    });
  }

  async settle(): Promise<boolean> {
    if (this.#questions.size === 0) return false;
    this.#deadline = Date.now() + this.#left;
    this.#batches = new Map();
    const waiting = this.#questions.entries();
    await Promise.all(Array.from({ length: MOST_AT_ONCE }, async () => {
      for (const [key, fetch] of waiting) this.#answers.set(key, await fetch());
    }));
    this.#questions.clear();
    this.#left = this.#deadline - Date.now();
    return true;
  }

  #ask<Answer>(question: string[], fetch: () => Promise<Answer | undefined>): Answer | undefined {
    const key = question.join("\0");
    if (!this.#answers.has(key)) this.#questions.set(key, fetch);
    return this.#answers.get(key) as Answer | undefined;
  }

  #run(directory: string, args: string[]): Promise<Finished | undefined> {
    const key = [directory, ...args].join("\0");
    const left = this.#deadline - Date.now();
    if (!this.#outputs.has(key) && left > 0) this.#outputs.set(key, runGit(directory, args, this.env, left));
    return this.#outputs.get(key) ?? Promise.resolve(undefined);
  }

  /** What a command prints, which is nothing where it finds nothing to work on. */
  async #text(directory: string, args: string[]): Promise<string | undefined> {
    const output = await this.#run(directory, args);
    return output?.code === 0 ? output.stdout : output?.code === NOT_FOUND ? "" : undefined;
  }

  async #branch(directory: string): Promise<string | undefined> {
    return (await this.#text(directory, ["branch", "--show-current"]))?.trim();
  }

  async #count(directory: string, revisions: string[]): Promise<number | undefined> {
    const count = Number(await this.#text(directory, ["rev-list", "--count", ...revisions, "--"]));
    return count >= 0 ? count : undefined;
  }

  /** The aliases and content filters. */
  async #settings(directory: string): Promise<Map<string, string> | undefined> {
    const output = await this.#run(directory, ["config", "-z", "--get-regexp", "^(alias|filter)\\."]);
    if (!output || ![0, 1, NOT_FOUND].includes(output.code)) return undefined;
    return new Map(
      output.stdout.split("\0").map((entry) => {
        const [name, ...lines] = entry.split("\n");
        return [name, lines.join("\n")];
      }),
    );
  }

  async #status(directory: string, paths: (string | undefined)[], withUntracked: boolean): Promise<Status> {
    const settings = await this.#settings(directory);
    const args = settings && statusArguments(directory, paths, withUntracked, [...settings.keys()]);
    const output = args && await this.#run(directory, args);
    return output?.code === 0 ? changesByPath(directory, output.stdout) : output?.code === NOT_FOUND ? null : undefined;
  }
}

type Status = ((path: string | undefined) => Change[]) | null | undefined;
