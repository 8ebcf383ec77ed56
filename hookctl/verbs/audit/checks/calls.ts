import { claude, LocalHost, type Workspace } from "../../../../gate/mod.ts";
import { isUnreadableCall, type Run } from "../../../../lexer/mod.ts";
import {
  describe,
  eventOfExample,
  type Example,
  exampleHost,
  excerpt,
  judge,
  patternOf,
  type RuleSet,
  Secrets,
  type Verdict,
} from "../../../../rules/mod.ts";

const MOST_EFFECTS_SHOWN = 8;

/** What the rules make of a call. */
export interface Outcome extends Pick<Verdict, "hits"> {
  /** The commands that it starts itself. */
  runs: Run[];
  /** Its effects, in words. */
  parse(): string[];
}

/** Judges examples as `rules add` does: those without `given` meet the project's real files. Nothing is run. */
export class Examiner {
  readonly #real: LocalHost;

  constructor(readonly workspace: Workspace) {
    this.#real = new LocalHost(workspace);
  }

  async judge(example: Example, rules: RuleSet, eventName = "PreToolUse"): Promise<Outcome> {
    const { workspace } = this;
    const given = typeof example === "string" ? undefined : example.given;
    const host = exampleHost(given, workspace, claude.variables(workspace.project), given ? undefined : this.#real);
    try {
      const event = eventOfExample(example, eventName, workspace, claude);
      const { effects, hits } = await judge(event, rules, host);
      const runs = effects.filter((effect) => effect.kind === "run").filter(({ by }) => !by);
      const parse = (): string[] => {
        const secrets = Secrets.of(event, host);
        return effects.filter(({ kind }) => kind !== "variable" && kind !== "git").slice(0, MOST_EFFECTS_SHOWN).map(
          (effect) => {
            const pattern = effect.kind === "run" && patternOf(effect);
            const detail = pattern
              ? `pattern "${excerpt(pattern, undefined, secrets)}"`
              : "how" in effect && `how "${effect.how}"`;
            const notes = [detail, effect.chain && "inScript"].filter(Boolean).join(", ");
            return describe(effect, host, secrets) + (notes && ` (${notes})`);
          },
        );
      };
      return { hits, runs, parse };
    } catch (error) {
      if (!isUnreadableCall(error)) throw error;
      return { hits: [], runs: [], parse: () => [] };
    }
  }
}

export function shown(example: Example): string {
  return excerpt(JSON.stringify(example));
}
