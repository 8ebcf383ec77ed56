import type { Condition } from "./rule.ts";

/** These conditions, and all that are nested in them. */
export function conditionsIn(...conditions: (Condition | undefined)[]): Condition[] {
  return conditions.flatMap((condition) => {
    if (!condition) return [];
    const { all = [], any = [], not, also, earlier, sinceEdit } = condition;
    return [condition, ...conditionsIn(...all, ...any, not, also, earlier, sinceEdit)];
  });
}

/** The condition that one puts on the session's earlier calls. */
export function recalledBy({ earlier, sinceEdit }: Condition): Condition | undefined {
  return earlier ?? sinceEdit;
}
