import {
  factsOf,
  handlersIn,
  loadRules,
  type Scope,
  type Settings,
  type WiredHandler,
  type Wiring,
  wiringFor,
  type Workspace,
} from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { print } from "../../cli/terminal.ts";
import { Refusal, type Request, scopeOf } from "../../cli/verb.ts";
import { nodeAt, withAppended, withRemoved, withReplaced } from "../../edits/jsonc-edits.ts";
import type { FileNeeds } from "../../edits/user-files.ts";
import { handlerFor, isOwnHandler } from "./handlers.ts";
import { isUsersFile, readAllSettings } from "./settings/read.ts";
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
export function rewiringNeeds(workspace: Workspace): FileNeeds {
  return settingsNeeds(installedScopes(workspace), workspace);
}

/** After rules have changed: updates the wiring of each installed scope, and tells the user through `say`. */
export async function rewire(workspace: Workspace, say: (line: string) => void = print): Promise<void> {
  const scopes = installedScopes(workspace);
  if (scopes.length === 0) say("No rule is enforced until the gate is wired. Run `hookctl install`.");
  for (const scope of scopes) {
    try {
      const { isChanged, path } = await wire(scope, workspace);
      if (isChanged) say(`Updated the wiring in ${shortPath(path, workspace)}.`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(`The wiring could not be updated: ${error.message}`);
    }
  }
}

/** The scope to wire or unwire: the user's, unless an option names another. */
export function chosenScope(request: Request): Scope {
  const scope = scopeOf(request, "user");
  if (scope === "user" || !isUsersFile(scope, request.workspace)) return scope;
  throw new Refusal(`here the ${scope} settings are your user settings. Run it in a project, or drop --${scope}.`);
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
    // Removing the last member of a group, an event or "hooks" removes that too.
    const isOnlyIn = (length: number): boolean => nodeAt(text, path.slice(0, length))!.children!.length === 1;
    const length = !isOnlyIn(4) ? 5 : !isOnlyIn(2) ? 3 : !isOnlyIn(1) ? 2 : 1;
    text = withRemoved(text, path.slice(0, length));
  }
  for (const [event, matcher] of missing) {
    text = withAppended(text, ["hooks", event], { matcher, hooks: [handlerFor(event, scope, workspace)] });
  }
  return text;
}
