import { commandOf, factsOf, isToolEvent, type WiredHandler, type Workspace } from "../../../../gate/mod.ts";
import { hasSecret, isGuard } from "../../../../rules/mod.ts";
import { canRefuse, sourceOf } from "../hooks/scripts.ts";
import { inlineCode, type Lint } from "./lint.ts";
import { machinePathIn } from "./machine-paths.ts";

const GUARD_NAME = /(?:\b|_)(?:block(?:er)?|deny|guard|protect|prevent|forbid)(?:\b|_)/i;

/** Mistakes in a handler's own settings. `isShared`: its file is the committed one. */
export function lintHandler({ event, handler, path }: WiredHandler, isShared: boolean, workspace: Workspace): Lint[] {
  const lints: Lint[] = [];
  const add = (check: string, problem: string, fix: string, key?: string): void => {
    lints.push({ check, path: key ? [...path, key] : path, problem: `this ${event} hook ${problem}`, fix });
  };
  const { refusal } = factsOf(event) ?? {};
  const guard = isGuard(event);
  const command = commandOf(handler);
  const refuses = Boolean(refusal) && command !== undefined &&
    (handler.onFailure === "block" || canRefuse(sourceOf(command, workspace)) || (guard && GUARD_NAME.test(command)));
  const isAsync = handler.async === true || handler.asyncRewake === true;

  if (refuses && handler.async === true && !handler.asyncRewake) {
    add(
      "async-blocker",
      "is written to block, but with `async` nobody waits for its answer.",
      "Remove `async`.",
      "async",
    );
  }
  // On other events, a hook that hangs delays no tool call, or the client has a short limit of its own.
  const holdsUp = guard || event === "PermissionRequest" || (refuses && event !== "UserPromptSubmit");
  if (holdsUp && !isAsync && handler.timeout === undefined && (command !== undefined || handler.type === "http")) {
    const fix = 'Add "timeout", in seconds: 10 is plenty for a guard.';
    add("no-timeout", "has no timeout. If it hangs, the session waits 10 minutes.", fix);
  }
  if (handler.if !== undefined && factsOf(event) && !isToolEvent(event)) {
    add("if-without-tool", "never runs: `if` is tested only on tool events.", "Remove `if`.", "if");
  }
  const headers = Object.entries(handler.headers ?? {}).map(([name, value]) => `${name}: ${value}`);
  if (hasSecret([command, handler.url, ...headers].join("\n"))) {
    const fix = `Read it from the environment or a password manager${
      isShared ? ", and revoke it, since this file is shared" : ""
    }.`;
    add(
      "secret-in-hook",
      "holds a secret in plaintext. The client shows the agent a hook's command when it blocks.",
      fix,
    );
  }
  const folder = isShared && command !== undefined && machinePathIn(command, workspace);
  if (folder) {
    const fix = 'Start the path with "$CLAUDE_PROJECT_DIR" or "$HOME", or move the hook to settings.local.json.';
    add("machine-path", `names ${inlineCode(folder)}, which teammates do not have.`, fix, "command");
  }
  return lints;
}
