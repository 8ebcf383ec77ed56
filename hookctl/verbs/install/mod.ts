import { claude, findRuleFiles, VERSION, type Workspace, writeAtomically } from "../../../gate/mod.ts";
import { dirname, isInside, quoted, shortPath } from "../../../lexer/mod.ts";
import { jsonSchema } from "../../../rules/mod.ts";
import { warnIfGateIsOff } from "../../agents/claude/checks/settings.ts";
import { executablePath } from "../../agents/claude/handlers.ts";
import { readSettings } from "../../agents/claude/settings/read.ts";
import { requireValid, settingsNeeds } from "../../agents/claude/settings/write.ts";
import { chosenPlace, upgradeWiring, wire, wiredFiles } from "../../agents/claude/wire.ts";
import { print } from "../../cli/terminal.ts";
import { Refusal, SCOPE_OPTIONS, type Verb } from "../../cli/verb.ts";
import { excludingNeeds, keepOutOfGit } from "../../edits/personal-files.ts";
import { isPersonal } from "../../edits/rule-files.ts";
import { installedVersion } from "../../executable/installed.ts";
import { copyProgram, programFiles } from "../../executable/running.ts";
import { installSkill, skillNeeds, skillPath } from "../../skill/installed.ts";

export const install: Verb = {
  name: "install",
  summary: "Install or upgrade hookctl, and wire the gate into Claude Code's settings",
  options: SCOPE_OPTIONS,
  details:
    "Without an option it installs for the user. The rest of the settings file stays as it is, after a backup.\n" +
    "It also adds the skill /hookctl, unless you have one of that name.",
  examples: ["hookctl install", "hookctl install --project"],
  needs(request) {
    const { workspace } = request;
    const { read, write } = settingsNeeds([chosenPlace(request), ...wiredFiles(workspace)], workspace);
    const exclude = excludingNeeds(workspace);
    const skill = skillNeeds(workspace);
    return {
      read: [...programFiles(), ...read, ...exclude, ...skill.read],
      write: [workspace.userRules, ...write, ...exclude, ...skill.write],
      shell: true,
    };
  },
  async run(request) {
    const { workspace } = request;
    const place = chosenPlace(request);
    requireValid(readSettings(place, workspace));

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
    const { path, isChanged, backup } = await wire(place, workspace);
    print(`${isChanged ? "Wired the gate in" : "The gate is already wired in"} ${shortPath(path, workspace)}`);
    if (backup) print(`The previous settings are in ${shortPath(backup, workspace)}`);
    print(addSkill(workspace));

    if (place.scope === "user") await upgradeWiring(workspace);
    const wired = wiredFiles(workspace);
    const personal = [
      ...wired.filter(({ scope }) => scope === "local"),
      ...findRuleFiles(workspace).filter(isPersonal),
    ];
    await keepOutOfGit(personal.map(({ path }) => path), workspace);

    if (!warnIfGateIsOff(workspace) && wired.every(({ scope }) => scope === "project")) {
      print(
        "A session that starts in a subfolder does not read that file. `hookctl install --local` guards those too.",
      );
    }
    if (!workspace.env.PATH?.split(":").includes(dirname(executable))) {
      print(
        `\nTo run hookctl by name, add this to your shell's profile:\n  ${pathLine(dirname(executable), workspace)}`,
      );
    }
    print("\n`hookctl doctor` checks the set-up.");
    return 0;
  },
};

/** The gate is wired by now, so a failure here is only told. */
function addSkill(workspace: Workspace): string {
  const path = shortPath(skillPath(workspace), workspace);
  try {
    return installSkill(workspace) === "foreign"
      ? `${path} is your own, and stays. For hookctl's skill, move it away and install again.`
      : `The skill /hookctl is in ${path}`;
  } catch (error) {
    return `The skill /hookctl could not be written to ${path}: ${(error as Error).message}`;
  }
}

function pathLine(folder: string, { home }: Workspace): string {
  const rest = folder.slice(home.length);
  const isPlain = isInside(folder, home) && /^\/[\w./-]+$/.test(rest);
  return isPlain ? `export PATH="$HOME${rest}:$PATH"` : `export PATH=${quoted(folder)}:"$PATH"`;
}
