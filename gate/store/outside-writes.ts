import type { Host } from "../../lexer/mod.ts";
import { type HookEvent, isGuard, placeOf, realPathOf, type Verdict } from "../../rules/mod.ts";
import type { Workspace } from "../host/workspace.ts";
import { attempt, nameFor, removeOlderThan, writeAtomically } from "../system/files.ts";

const KEPT_DAYS = 14;

/** The git hooks, and the files outside the project, that a session has written. No snapshot covers them. */
export class OutsideWrites {
  readonly #folder: string;
  #paths?: Set<string>;

  constructor(readonly event: HookEvent, { state }: Workspace) {
    this.#folder = `${state}/outside`;
  }

  has(path: string): boolean {
    return (this.#paths ??= new Set(this.#read(this.#fileFor()))).has(path);
  }

  /** Notes what a call is about to write, and counts it once the call has succeeded: the user may yet refuse it. */
  record({ effects, decision }: Verdict, host: Host): void {
    const { name, session, callId, input } = this.event;
    if (session === undefined) return;
    if (name === "PostToolUse") {
      const pending = this.#fileFor(callId ?? input);
      const paths = this.#read(pending);
      if (paths.length === 0) return;
      this.#write(this.#fileFor(), [...this.#read(this.#fileFor()), ...paths]);
      attempt(() => Deno.removeSync(pending));
      removeOlderThan(this.#folder, KEPT_DAYS);
    } else if (isGuard(name) && decision !== "deny") {
      const paths = effects.flatMap((effect) =>
        effect.kind === "write" && effect.how === "replace" && !effect.remote && !effect.only && !effect.recursive &&
          effect.by?.skippableFrom === undefined &&
          (effect.path.includes("/.git/hooks/") || placeOf(effect, host) === "outside")
          ? realPathOf(effect, host)
          : []
      );
      if (paths.length > 0) this.#write(this.#fileFor(callId ?? input), paths);
    }
  }

  /** The session's file, or that of one of its calls. */
  #fileFor(call?: unknown): string {
    return `${this.#folder}/${nameFor(JSON.stringify([this.event.session, call]))}`;
  }

  #read(file: string): string[] {
    return attempt(() => Deno.readTextFileSync(file).split("\0")) ?? [];
  }

  #write(file: string, paths: string[]): void {
    attempt(() => writeAtomically(file, [...new Set(paths)].join("\0"), 0o600));
  }
}
