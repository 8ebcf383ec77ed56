import {
  factsOf,
  handlersIn,
  loadRules,
  type Needs,
  type Scope,
  SCOPES,
  type Settings,
  type WiredHandler,
  type Wiring,
  wiringFor,
  type Workspace,
} from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { Refusal } from "../../cli/verb.ts";
import { nodeAt, withAppended, withRemoved, withReplaced } from "../../edits/jsonc-edits.ts";
import { handlerFor, isOwnHandler } from "./handlers.ts";
import { readAllSettings } from "./settings/read.ts";
import { editSettings, type SettingsChange, settingsNeeds } from "./settings/write.ts";

function ownHandlersIn(settings: Settings): WiredHandler[] {
  return handlersIn(settings).filter(({ handler }) => isOwnHandler(handler));
}

/** Wires one settings file for the rules in force, and for those that only wait for trust. */
export async function wire(scope: Scope, workspace: Workspace): Promise<SettingsChange> {
  const { rules, waiting } = await loadRules(workspace);
  const wiring = wiringFor([...rules, ...waiting]);
  return editSettings(scope, workspace, (text) => {
    // What is wired already may serve the rules of another project, or of a teammate.
    for (const { event, matcher } of ownHandlersIn(JSON.parse(text))) {
      if (factsOf(event) && matcher === undefined) wiring.set(event, undefined);
    }
    return withWiring(text, wiring, scope, workspace);
  });
}

export function unwire(scope: Scope, workspace: Workspace): SettingsChange {
  return editSettings(scope, workspace, (text) => withWiring(text, new Map(), scope, workspace), { anyTypes: true });
}

/** What a verb needs in order to call {@link rewire}. */
export function rewiringNeeds(workspace: Workspace): Required<Pick<Needs, "read" | "write">> {
  return {
    read: settingsNeeds(SCOPES, workspace).read,
    write: settingsNeeds(installedScopes(workspace), workspace).write,
  };
}

/** After rules have changed: brings each installed scope up to date. Returns the lines to show the user, if any. */
export async function rewire(workspace: Workspace): Promise<string[]> {
  const scopes = installedScopes(workspace);
  if (scopes.length === 0) return ["No rule is enforced until the gate is wired. Run `hookctl install`."];
  const lines: string[] = [];
  for (const scope of scopes) {
    try {
      const { isChanged, path } = await wire(scope, workspace);
      if (isChanged) lines.push(`Updated the wiring in ${shortPath(path, workspace)}.`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      lines.push(`The wiring could not be updated: ${error.message}`);
    }
  }
  return lines;
}

export function installedScopes(workspace: Workspace): Scope[] {
  return readAllSettings(workspace).filter(({ value }) => ownHandlersIn(value).length > 0).map(({ scope }) => scope);
}

/** The text with exactly this wiring. A handler stays where it stands, and other hooks are not touched. */
function withWiring(text: string, wiring: Wiring, scope: Scope, workspace: Workspace): string {
  const missing = new Map(wiring);
  // From the end, so that a removal moves nothing that is still to be visited.
  for (const { event, matcher, handler, path } of ownHandlersIn(JSON.parse(text)).reverse()) {
    if (missing.has(event) && missing.get(event) === matcher) {
      missing.delete(event);
      const wanted = handlerFor(event, scope, workspace);
      if (JSON.stringify(handler) !== JSON.stringify(wanted)) text = withReplaced(text, path, wanted);
      continue;
    }
    // A group, an event or the whole of "hooks" goes with its last member.
    const isOnlyIn = (length: number): boolean => nodeAt(text, path.slice(0, length))!.children!.length === 1;
    const length = !isOnlyIn(4) ? 5 : !isOnlyIn(2) ? 3 : !isOnlyIn(1) ? 2 : 1;
    text = withRemoved(text, path.slice(0, length));
  }
  for (const [event, matcher] of missing) {
    text = withAppended(text, ["hooks", event], { matcher, hooks: [handlerFor(event, scope, workspace)] });
  }
  return text;
}
