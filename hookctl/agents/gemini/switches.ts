import type { Workspace } from "../../../gate/mod.ts";
import { resolvePath } from "../../../lexer/mod.ts";
import type { Finding } from "../../cli/finding.ts";
import { movedFolder, settingIn, switchedOff, type WiringFile } from "../clients/client.ts";

const SYSTEM_FOLDER = Deno.build.os === "darwin" ? "/Library/Application Support/GeminiCli" : "/etc/gemini-cli";

export function geminiFolder(workspace: Workspace): string {
  return resolvePath(movedFolder("GEMINI_CLI_HOME", ".", workspace), ".gemini");
}

/** The settings that a session started here loads, the strongest last. */
export function settingsFiles(workspace: Workspace): string[] {
  const { env, start } = workspace;
  return [
    env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || `${SYSTEM_FOLDER}/system-defaults.json`,
    `${geminiFolder(workspace)}/settings.json`,
    resolvePath(start, ".gemini/settings.json"),
    env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || `${SYSTEM_FOLDER}/settings.json`,
  ];
}

export function checkSwitches(wired: WiringFile[], workspace: Workspace): Finding[] {
  const files = [...new Set(settingsFiles(workspace))];
  const deciding = files.findLast((path) => settingIn(path, "hooksConfig", "enabled") !== undefined);
  const findings = [
    ...deciding && settingIn(deciding, "hooksConfig", "enabled") === false
      ? [switchedOff(deciding, '"hooksConfig": { "enabled": false }')]
      : [],
    ...files.filter((path) => [settingIn(path, "hooksConfig", "disabled")].flat().includes("hookctl"))
      .map((path) => switchedOff(path, '"hookctl" in "hooksConfig.disabled"')),
  ];
  if (workspace.start !== workspace.project && wired.every(({ scope }) => scope === "project")) {
    const message = `Gemini CLI does not read ${
      wired[0].path
    } when it starts in a subfolder, so no rule is enforced here.`;
    findings.push({ level: "FAIL", check: "wiring", message, fix: "Run `hookctl install --agent gemini`." });
  }
  return findings;
}
