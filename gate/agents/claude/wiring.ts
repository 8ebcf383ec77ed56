import { type Condition, EVENTS, eventsOf, listOf, type Rule } from "../../../rules/mod.ts";

const EDITING_TOOLS = ["Edit", "MultiEdit", "NotebookEdit", "Write"];

/** The events to wire, each with its matcher. Without one, the gate gets every occurrence. */
export type Wiring = Map<string, string | undefined>;

/** The everyday events, and those that these rules use. */
export function wiringFor(rules: Rule[]): Wiring {
  const used = new Set(rules.flatMap(eventsOf));
  const events = Object.keys(EVENTS).filter((event) => EVENTS[event].everyday || used.has(event));
  return new Map(events.map((event) => [event, matcherFor(event, rules)]));
}

/** The matcher that lets these rules see all that they are about. Only PostToolUse is worth narrowing. */
export function matcherFor(event: string, rules: Rule[]): string | undefined {
  const isNarrow = event === "PostToolUse" && rules.every((rule) => !eventsOf(rule).includes(event) || isOnEdits(rule));
  return isNarrow ? EDITING_TOOLS.join("|") : undefined;
}

function isOnEdits({ when = {}, run, on }: Rule): boolean {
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
