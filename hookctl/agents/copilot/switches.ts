import type { Workspace } from "../../../gate/mod.ts";
import { isInside, resolvePath } from "../../../lexer/mod.ts";
import type { Finding } from "../../cli/finding.ts";
import { movedFolder, settingIn, switchedOff, type WiringFile } from "../clients/client.ts";

const PROJECT_FILES = [".claude", ".github/copilot"].flatMap((
  at,
) => [`${at}/settings.json`, `${at}/settings.local.json`]);

export function copilotFolder(workspace: Workspace): string {
  return movedFolder("COPILOT_HOME", ".copilot", workspace);
}

/** The first holds the trusted folders. */
export function settingsFiles(workspace: Workspace): string[] {
  return [
    ...["config.json", "settings.json"].map((name) => resolvePath(copilotFolder(workspace), name)),
    ...PROJECT_FILES.map((name) => resolvePath(workspace.project, name)),
  ];
}

export function checkSwitches(wired: WiringFile[], workspace: Workspace): Finding[] {
  const files = settingsFiles(workspace);
  const findings = [...new Set([...files, ...wired.map(({ path }) => path)])]
    .filter((path) => settingIn(path, "disableAllHooks") === true)
    .map((path) => switchedOff(path, '"disableAllHooks"'));
  const { env, project } = workspace;
  const isTrusted = env.COPILOT_ALLOW_ALL === "true" ||
    [settingIn(files[0], "trustedFolders")].flat().some((folder) =>
      typeof folder === "string" && isInside(project, folder)
    );
  if (!isTrusted && wired.every(({ scope }) => scope === "project")) {
    const message = `Copilot CLI reads ${wired[0].path} only in a trusted folder, and this one is not.`;
    const fix = "Start `copilot` here and trust the folder for good, or run `hookctl install --agent copilot`.";
    findings.push({ level: "WARN", check: "wiring", message, fix });
  }
  return findings;
}
