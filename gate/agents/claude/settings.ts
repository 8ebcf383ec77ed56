import { type ActiveRule, eventsOf, factsOf } from "../../../rules/mod.ts";
import type { Workspace } from "../../host/workspace.ts";
import { attempt } from "../../system/files.ts";
import { matcherFor } from "./wiring.ts";

interface Group {
  matcher?: string;
  hooks: unknown[];
}

/** Says of each rule that needs more than the everyday wiring, and lacks it, what it lacks. */
export function unwired(rules: ActiveRule[], { config, project }: Workspace): string[] {
  const rare = rules.filter(({ on, run }) => on ?? run).flatMap((rule) =>
    eventsOf(rule)
      .filter((event) => event === "PostToolUse" ? !matcherFor(event, [rule]) : !factsOf(event)?.everyday)
      .map((event) => ({ id: rule.id, event }))
  );
  if (rare.length === 0) return [];

  const own = [`${config}/settings.json`, `${project}/.claude/settings.json`, `${project}/.claude/settings.local.json`]
    .flatMap((path) => attempt(() => ownGroupsIn(path)) ?? []);
  // This gate was started in some other way, which cannot be seen.
  if (own.length === 0) return [];
  return rare.flatMap(({ id, event }) => {
    const groups = own.filter((group) => group.event === event);
    if (groups.some(({ matcher }) => event !== "PostToolUse" || !matcher || matcher === "*")) return [];
    return `"${id}" needs ${event}${groups.length > 0 ? " for more than the editing tools" : ""}`;
  });
}

function ownGroupsIn(path: string): { event: string; matcher?: string }[] {
  const hooks: Record<string, Group[]> = Deno.statSync(path).isFile &&
    JSON.parse(Deno.readTextFileSync(path).trim()).hooks;
  return Object.entries(hooks).flatMap(([event, groups]) =>
    groups.filter((group) => /hookctl\W{1,12}gate\b/.test(JSON.stringify(group.hooks).replace('"args"', "")))
      .map(({ matcher }) => ({ event, matcher }))
  );
}
