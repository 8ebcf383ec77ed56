import type { Effect, Run } from "../../lexer/mod.ts";
import { type Key, KEYS, KIND } from "../language/keys.ts";
import type { Condition } from "../language/rule.ts";
import type { MatchContext } from "./context.ts";

/** One key of a condition, ready to be tried. */
interface Step extends Key<unknown> {
  wanted: unknown;
  /** A command's effects come together, so the answer for the last command serves them all. */
  lastRun?: Run;
  lastAnswer: boolean;
}

const ORDER = Object.keys(KEYS);
const stepsByCondition = new WeakMap<Condition, Step[]>();

function stepsOf(condition: Condition): Step[] {
  let steps = stepsByCondition.get(condition);
  if (steps) return steps;
  const names = Object.keys(condition).sort((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b)) as (keyof Condition)[];
  steps = names.filter((name) => condition[name] !== undefined).map((name) => {
    const { of, holds } = KEYS[name];
    return { of, holds, wanted: condition[name], lastRun: undefined, lastAnswer: false };
  });
  stepsByCondition.set(condition, steps);
  return steps;
}

/** Tries conditions on the effects of one event. */
export class Matcher {
  /** What the last `loses` that held would lose. */
  loss?: string;
  /** A condition was taken to hold because git gave no answer. */
  unanswered = false;
  /** Under an odd number of negations, where a missing answer must count as false to keep the rule firing. */
  #negated = false;
  #also?: Map<Condition, boolean>;
  #pipes?: Map<Run, Run[]>;

  constructor(readonly context: MatchContext) {}

  /** Without an effect, only the keys on the call can hold. */
  holds(condition: Condition, effect: Effect | undefined): boolean {
    for (const step of stepsOf(condition)) {
      const { of } = step;
      if (of === "command") {
        const run = effect?.kind === "run" ? effect : effect?.by;
        if (!run) return false;
        if (step.lastRun !== run) step.lastAnswer = step.holds(step.wanted, run as never, this);
        step.lastRun = run;
        if (!step.lastAnswer) return false;
      } else {
        const fits = of === "call" || (effect !== undefined && (of === "origin" || (of & KIND[effect.kind]) !== 0));
        if (!fits || !step.holds(step.wanted, effect as never, this)) return false;
      }
    }
    return true;
  }

  fails(condition: Condition, effect: Effect | undefined): boolean {
    this.#negated = !this.#negated;
    const holds = this.holds(condition, effect);
    this.#negated = !this.#negated;
    return !holds;
  }

  holdsAnywhere(condition: Condition): boolean {
    const known = this.#also ??= new Map();
    if (!known.has(condition)) {
      known.set(
        condition,
        this.context.effects.some((effect) => this.holds(condition, effect)),
      );
    }
    return known.get(condition)!;
  }

  /** Tests a fact from git, which may be missing. */
  given<Fact>(fact: Fact | undefined, test: (fact: Fact) => boolean): boolean {
    if (fact !== undefined) return test(fact);
    this.unanswered = true;
    return !this.#negated;
  }

  /** The commands that read this one's output. */
  readersOf(run: Run): Run[] | undefined {
    if (!this.#pipes) {
      this.#pipes = new Map();
      for (const reader of this.context.effects) {
        for (const writer of reader.kind === "run" ? reader.pipedFrom ?? [] : []) {
          if (!this.#pipes.has(writer)) this.#pipes.set(writer, []);
          this.#pipes.get(writer)!.push(reader as Run);
        }
      }
    }
    return this.#pipes.get(run);
  }
}
