import type { Finding } from "../../../cli/finding.ts";
import { disablingFile, placeOf, type SettingsFile } from "../settings/read.ts";

/** Whether the client loads the hooks of each settings file. */
export function checkSettings(files: SettingsFile[]): Finding[] {
  const findings = files.flatMap(({ problems, linksOut }) =>
    problems.map((message): Finding =>
      linksOut
        ? { level: "WARN", check: "settings", message, fix: "Replace the link with a copy to have it checked." }
        : { level: "FAIL", check: "settings", message, fix: "Mend it. Until then, expect no hook of this file to run." }
    )
  );
  const disabling = disablingFile(files);
  if (disabling) {
    findings.push({
      level: "FAIL",
      check: "hooks-disabled",
      message: `${placeOf(disabling, ["disableAllHooks"])}: "disableAllHooks" turns off every hook, in every file.`,
      fix: 'Remove "disableAllHooks".',
    });
  }
  if (findings.length > 0) return findings;
  return [{ level: "PASS", check: "settings", message: "The settings are strict, well-typed JSON, and hooks are on." }];
}
