import { claude, VERSION, type Workspace, writeAtomically } from "../../../gate/mod.ts";
import { dirname, isInside, quoted, shortPath } from "../../../lexer/mod.ts";
import { jsonSchema } from "../../../rules/mod.ts";
import { executablePath } from "../../agents/claude/handlers.ts";
import { disablingFile, readAllSettings, readSettings } from "../../agents/claude/settings/read.ts";
import { requireValid, settingsNeeds } from "../../agents/claude/settings/write.ts";
import { chosenScope, wire } from "../../agents/claude/wire.ts";
import { print, warn } from "../../cli/terminal.ts";
import { Refusal, SCOPE_OPTIONS, type Verb } from "../../cli/verb.ts";
import { installedVersion } from "../../executable/installed.ts";
import { copyProgram, programFiles } from "../../executable/running.ts";

export const install: Verb = {
  name: "install",
  summary: "Install or upgrade hookctl, and wire the gate into Claude Code's settings",
  options: SCOPE_OPTIONS,
  details: "Without an option it installs for the user. The rest of the settings file stays as it is, after a backup.",
  examples: ["hookctl install", "hookctl install --project"],
  needs(request) {
    const { workspace } = request;
    const { read, write } = settingsNeeds([chosenScope(request)], workspace);
    return { read: [...programFiles(), ...read], write: [workspace.userRules, ...write], shell: true };
  },
  async run(request) {
    const { workspace } = request;
    const scope = chosenScope(request);
    requireValid(readSettings(scope, workspace));

    // The executable comes first, so that no settings ever name one that cannot run.
    const executable = executablePath(workspace);
    try {
      await copyProgram(dirname(executable));
      const { fault } = await installedVersion(workspace);
      if (fault) throw new Error(`the copy ${fault}. Delete its folder and try again, on a disk that runs programs.`);
      writeAtomically(`${workspace.userRules}/schema.json`, `${JSON.stringify(jsonSchema(claude), null, 2)}\n`, 0o644);
    } catch (error) {
      throw new Refusal(`cannot install ${executable}, so no settings were changed: ${(error as Error).message}`, 1);
    }
    print(`Installed hookctl ${VERSION} as ${shortPath(executable, workspace)}`);
    const { path, isChanged, backup } = await wire(scope, workspace);
    print(`${isChanged ? "Wired the gate in" : "The gate is already wired in"} ${shortPath(path, workspace)}`);
    if (backup) print(`The previous settings are in ${shortPath(backup, workspace)}`);

    const disabling = disablingFile(readAllSettings(workspace));
    if (disabling) {
      warn(`The gate does not run until you remove "disableAllHooks" from ${shortPath(disabling.path, workspace)}.`);
    }
    if (!Deno.env.get("PATH")?.split(":").includes(dirname(executable))) {
      print(
        `\nTo run hookctl by name, add this to your shell's profile:\n  ${pathLine(dirname(executable), workspace)}`,
      );
    }
    print("\n`hookctl doctor` checks the set-up.");
    return 0;
  },
};

function pathLine(folder: string, { home }: Workspace): string {
  const rest = folder.slice(home.length);
  const isPlain = isInside(folder, home) && /^\/[\w./-]+$/.test(rest);
  return isPlain ? `export PATH="$HOME${rest}:$PATH"` : `export PATH=${quoted(folder)}:"$PATH"`;
}
