import type { Condition } from "./rule.ts";

/** These conditions, and all that are nested in them. */
export function conditionsIn(...conditions: (Condition | undefined)[]): Condition[] {
  return conditions.flatMap((condition) => {
    if (!condition) return [];
    const { all = [], any = [], not, also, earlier } = condition;
    return [condition, ...conditionsIn(...all, ...any, not, also, earlier)];
  });
}
