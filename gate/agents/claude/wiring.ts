import { type ActiveRule, type Condition, eventsNeededBy, listOf, type Rule } from "../../../rules/mod.ts";
import type { Workspace } from "../../host/workspace.ts";
import { EVENTS, factsOf } from "./events.ts";
import { hooksIn, selectsAll, startsGate } from "./settings.ts";
import { EDITING_TOOLS } from "./tools.ts";

/** The events to wire, each with its matcher. Without one, the gate gets every occurrence. */
export type Wiring = Map<string, string | undefined>;

/** The everyday events, and those that these rules use. */
export function wiringFor(rules: Rule[]): Wiring {
  const used = new Set(rules.flatMap(eventsNeededBy));
  const events = Object.keys(EVENTS).filter((event) => EVENTS[event].everyday || used.has(event));
  return new Map(events.map((event) => [event, matcherFor(event, rules)]));
}

/** The matcher that lets these rules see all that they are about. Only PostToolUse is worth narrowing. */
export function matcherFor(event: string, rules: Rule[]): string | undefined {
  const isNarrow = event === "PostToolUse" &&
    rules.every((rule) => !eventsNeededBy(rule).includes(event) || isOnEdits(rule));
  return isNarrow ? EDITING_TOOLS.join("|") : undefined;
}

/** Of the rules that need more than the everyday wiring, those that lack it, each as a phrase. */
export function missingWiring(rules: ActiveRule[], workspace: Workspace): string[] {
  const rare = rules.filter(({ on, run, rewrite }) => on ?? run ?? rewrite).flatMap((rule) =>
    eventsNeededBy(rule)
      .filter((event) => event === "PostToolUse" ? !matcherFor(event, [rule]) : !factsOf(event)?.everyday)
      .map((event) => ({ id: rule.id, event }))
  );
  if (rare.length === 0) return [];

  const gates = hooksIn(workspace).flatMap(({ hooks }) => hooks).filter(({ handler }) => startsGate(handler));
  // This gate was started in some other way, which cannot be seen.
  if (gates.length === 0) return [];
  return rare.flatMap(({ id, event }) => {
    const wired = gates.filter((gate) => gate.event === event);
    if (wired.some(({ matcher }) => event !== "PostToolUse" || selectsAll(matcher))) return [];
    return `"${id}" needs ${event}${wired.length > 0 ? " for more than the editing tools" : ""}`;
  });
}

function isOnEdits({ when = {}, run, on, rewrite }: Rule): boolean {
  if (rewrite) return false;
  return onlyEdits(when) || (Object.keys(when).length === 0 && (on === undefined || run?.includes("{file}") === true));
}

function onlyEdits({ tool, runs, writes, content, all, any }: Condition): boolean {
  if (tool !== undefined) {
    return listOf(tool).every((names) =>
      typeof names === "string" && names.split("|").every((name) => EDITING_TOOLS.includes(name))
    );
  }
  if (runs !== undefined) return false;
  return writes !== undefined || content !== undefined || (all?.some(onlyEdits) ?? false) ||
    (any?.every(onlyEdits) ?? false);
}
