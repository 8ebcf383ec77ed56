import { loadRules, type Workspace } from "../../../gate/mod.ts";
import { lintSettings } from "../../agents/claude/lint/mod.ts";
import { readAllSettings } from "../../agents/claude/settings/read.ts";
import { checkExecutable } from "./executable.ts";
import type { Finding } from "./finding.ts";
import { gatesIn } from "./gates.ts";
import { checkLog } from "./log.ts";
import { checkPermissions } from "./permissions.ts";
import { checkProbes } from "./probes.ts";
import { checkGlobs, checkRules, checkTools } from "./rules.ts";
import { checkSettings } from "./settings.ts";
import { checkWiring } from "./wiring.ts";

/** Runs every check. */
export async function examine(workspace: Workspace): Promise<Finding[]> {
  const files = readAllSettings(workspace);
  const gates = gatesIn(files);
  const loaded = await loadRules(workspace);
  const executable = await checkExecutable(workspace);
  return [
    executable,
    checkSettings(files),
    checkWiring(gates, loaded.rules, workspace),
    await checkProbes(gates, loaded.ruleSet, workspace),
    executable.level === "FAIL" ? [] : await checkPermissions(workspace),
    checkRules(loaded),
    checkGlobs(loaded.rules, workspace),
    await checkTools(loaded.rules, workspace),
    checkLog(workspace),
    await lintSettings(workspace),
  ].flat();
}
