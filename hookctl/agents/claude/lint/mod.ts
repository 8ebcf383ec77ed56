import { EVENTS, factsOf, handlersIn, startsGate, type Workspace } from "../../../../gate/mod.ts";
import { suggestion } from "../../../../rules/mod.ts";
import type { Finding } from "../../../cli/finding.ts";
import { isOwnHandler } from "../handlers.ts";
import { readAllSettings, type SettingsFile } from "../settings/read.ts";
import { lintEvasions } from "./evasions.ts";
import { lintHandler } from "./handlers.ts";
import { findingsOf, inlineCode, type Lint } from "./lint.ts";
import { lintLocalFile } from "./local-file.ts";
import { matcherFault } from "./matchers.ts";
import { lintPermissionRules } from "./permission-rules.ts";
import { lintScripts } from "./script-files.ts";

/** What is wrong with the user's other hooks and permission rules. No hook is run. It needs `sh`, to look at files. */
export async function lintSettings(workspace: Workspace): Promise<Finding[]> {
  const files = readAllSettings(workspace);
  const findings: Finding[] = [];
  for (const file of files) {
    const lints = [
      await lintHooks(file, workspace),
      lintPermissionRules(file, workspace),
      await lintLocalFile(file, workspace),
    ];
    for (const finding of findingsOf(lints.flat(), file)) findings.push(finding);
  }
  const isGateWired = files.some(({ value }) =>
    handlersIn(value).some(({ event, handler }) =>
      event === "PreToolUse" && isOwnHandler(handler) && startsGate(handler)
    )
  );
  return findings.concat(await lintEvasions(files, isGateWired, workspace));
}

async function lintHooks(file: SettingsFile, workspace: Workspace): Promise<Lint[]> {
  const lints: Lint[] = [];
  const seen = new Set<string>();
  const once = (lint: Lint): void => {
    if (!seen.has(lint.path.join())) lints.push(lint);
    seen.add(lint.path.join());
  };
  for (const wired of handlersIn(file.value)) {
    const { event, matcher, handler, path } = wired;
    if (isOwnHandler(handler)) continue;
    if (!factsOf(event)) {
      const fix = suggestion(event.replace(/[_-]/g, ""), Object.keys(EVENTS), "`hookctl events` lists the events.");
      once({
        check: "unknown-event",
        path: path.slice(0, 2),
        problem: `${inlineCode(event)} is no event, so its hooks never run.`,
        fix,
      });
    }
    const fault = matcherFault(event, matcher);
    if (fault) once({ check: "empty-matcher", path: [...path.slice(0, 3), "matcher"], ...fault });
    lints.push(...lintHandler(wired, file.scope === "project", workspace), ...await lintScripts(wired, workspace));
  }
  return lints;
}
