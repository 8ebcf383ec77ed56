import { type Authorship, type Host, type JournalFacts, NO_JOURNAL, projectFolders } from "../../lexer/mod.ts";
import { isAfterCall, isGuard, type SnapshotSettings, type Verdict } from "../../rules/mod.ts";
import type { Call } from "../actions/call.ts";
import type { Answer } from "../agents/agent.ts";
import { writeAtomically } from "../system/files.ts";
import { footprintOf } from "./footprint.ts";
import type { Recorder } from "./recorder.ts";
import { callIdOf, Records } from "./records.ts";

/** Around these events, the user works on the files and the agent does not. */
const BETWEEN_TURNS = ["Stop", "UserPromptSubmit", "SessionStart", "SessionEnd"];

/** The journal's part in one event. It loads the rest of the journal only when there is something to do. */
export class JournalHook implements JournalFacts {
  hasFailed = false;
  readonly #now = Date.now();
  readonly #authorship = new Map<string, Authorship | undefined>();
  readonly #saved = new Map<string, boolean | undefined>();
  #recorder?: Recorder;

  constructor(readonly call: Call, readonly settings: SnapshotSettings, readonly workspace = call.workspace) {}

  authorshipOf(path: string): Authorship {
    if (!this.#authorship.has(path)) this.#authorship.set(path, undefined);
    return this.#authorship.get(path) ?? NO_JOURNAL.authorshipOf(path);
  }

  isSaved(path: string): boolean {
    if (!this.#saved.has(path)) this.#saved.set(path, undefined);
    return this.#saved.get(path) ?? true;
  }

  /** Answers the questions that have been noted, and says whether there were any. */
  async settle(): Promise<boolean> {
    const [unowned, unsaved] = [this.#authorship, this.#saved].map((answers) =>
      [...answers.keys()].filter((path) => answers.get(path) === undefined)
    );
    if (unowned.length + unsaved.length === 0) return false;
    const recorder = await this.#load();
    for (const path of unsaved) this.#saved.set(path, await recorder.save(path));
    if (unowned.length > 0) {
      (await recorder.authorshipOf(unowned)).forEach((each, at) => this.#authorship.set(unowned[at], each));
    }
    return true;
  }

  /**
   * Records the event, once it has been answered, and adds what there is to say. Where the journal cannot be written,
   * as on a full disk, the session goes on without it.
   */
  async record(answer: Answer, { effects }: Verdict, host: Host): Promise<void> {
    const { call, call: { event }, workspace } = this;
    try {
      if (event.call && isGuard(event.name)) {
        const roots = projectFolders(workspace).map((folder) => host.realPath(folder));
        const footprint = answer.decision !== "deny" && footprintOf(event.call, effects, roots, host);
        if (footprint && call.isOwner) {
          await (await this.#load()).before(
            footprint,
            host.realPath(event.cwd),
            answer.decision === "ask",
            answer.input,
          );
        }
      } else if (isAfterCall(event.name)) {
        if (!Records.of(workspace).call("open", callIdOf(event)) || !call.isOwner) return;
        const record = await (await this.#load()).after();
        if (record && this.settings.enabled !== false) {
          (await import("./notice.ts")).addLossNotice(answer, record, workspace);
        }
      } else if (BETWEEN_TURNS.includes(event.name)) {
        const hasWork = event.name === "SessionStart" || Records.of(workspace).ids("open").length > 0;
        if (hasWork && call.isOwner) await (await this.#load()).endTurn();
        // A full disk cannot record that its notice was given, so that comes once a turn and not with every call.
        if (event.name === "UserPromptSubmit" && call.isOwner) {
          writeAtomically(`${workspace.state}/room`, "room", 0o600);
        }
      }
      await this.#recorder?.prune();
    } catch (error) {
      this.hasFailed = true;
      const notice = "hookctl: no snapshot could be taken, so `hookctl undo` may lack some work. Run `hookctl doctor`.";
      if (call.isNews(notice, (error as Error).name, event.name === "UserPromptSubmit")) {
        (answer.notices ??= []).push(notice);
      }
    }
  }

  async #load(): Promise<Recorder> {
    const { workspace, call: { event } } = this;
    return this.#recorder ??= new (await import("./recorder.ts")).Recorder(workspace, this.settings, event, this.#now);
  }
}
