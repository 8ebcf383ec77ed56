import type { History, Host } from "../../lexer/mod.ts";
import { earlierMetBy, type Verdict } from "../../rules/mod.ts";
import type { Call } from "../actions/call.ts";
import type { Answer } from "../agents/agent.ts";
import { JournalHook } from "../journal/mod.ts";
import type { Turn } from "../journal/turn.ts";
import { attempt, nameFor, removeOlderThan, writeAtomically } from "../system/files.ts";
import type { LoadedRules } from "./rule-files.ts";

const KEPT_DAYS = 30;
/** With snapshots off, `changed` has a journal of names and times. `undo` does not see it. */
const WITHOUT_COPIES = { enabled: false, fileMegabytes: -1 };

/**
 * What the session's earlier calls have done, for the keys `changed` and `earlier`. Of a call, it stores only which
 * conditions it met, each as an empty file.
 */
export class SessionHistory implements History {
  readonly #folder: string;
  readonly #ownJournal?: JournalHook;
  #changed?: { paths: string[] | undefined } | "wanted";

  constructor(readonly call: Call, readonly loaded: LoadedRules, readonly journal: JournalHook | undefined) {
    const { workspace } = call;
    this.#folder = `${workspace.state}/history`;
    if (journal || !loaded.uses.changed) return;
    this.#ownJournal = new JournalHook(call, WITHOUT_COPIES, { ...workspace, state: this.#folder });
  }

  changed(): string[] | undefined {
    this.#changed ??= "wanted";
    return this.#changed === "wanted" ? undefined : this.#changed.paths;
  }

  hasMet(key: string): boolean {
    return attempt(() => Deno.statSync(this.#pathOf(key))) !== undefined;
  }

  async settle(): Promise<boolean> {
    if (this.#changed !== "wanted") return false;
    const { workspace, settings } = this.journal ?? this.#ownJournal!;
    const { changedInTurn } = await import("../journal/turn.ts");
    const paths = await changedInTurn(this.#turn(), this.call.event, workspace, settings).catch(() => undefined);
    this.#changed = { paths };
    return true;
  }

  /** Records the event, once it has been answered. */
  async record(answer: Answer, verdict: Verdict, host: Host): Promise<void> {
    const { call: { event }, loaded: { uses, rules } } = this;
    await this.#ownJournal?.record(answer, verdict, host);
    if (uses.earlier && event.name === "PostToolUse" && !event.isUnfinished) {
      for (const key of await earlierMetBy(event, rules, host)) this.#write(key, "");
    }
    if (uses.changed && event.name === "Stop") this.#saveTurn({ ...this.#turn(), stop: Date.now() });
    if (uses.changed && event.name === "UserPromptSubmit" && this.call.isOwner) {
      this.#saveTurn({ start: Date.now(), previousStop: this.#turn().stop });
    }
    if (event.name === "SessionStart") removeOlderThan(this.#folder, KEPT_DAYS);
  }

  #turn(): Turn {
    return attempt(() => JSON.parse(Deno.readTextFileSync(this.#pathOf("turn")))) ?? {};
  }

  #saveTurn(turn: Turn): void {
    this.#write("turn", JSON.stringify(turn));
  }

  #write(key: string, text: string): void {
    attempt(() => writeAtomically(this.#pathOf(key), text, 0o600));
  }

  #pathOf(key: string): string {
    return `${this.#folder}/${nameFor(this.call.event.session ?? "")}.${nameFor(key)}`;
  }
}
