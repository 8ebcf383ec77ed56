import { dirname, shortPath } from "../../../lexer/mod.ts";
import { executablePath } from "../../agents/claude/handlers.ts";
import { chosenPlace, rewiringNeeds, unwire, wiredFiles } from "../../agents/claude/wire.ts";
import { print } from "../../cli/terminal.ts";
import { SCOPE_OPTIONS, type Verb } from "../../cli/verb.ts";
import { removeSkill, skillNeeds, skillPath } from "../../skill/installed.ts";

export const uninstall: Verb = {
  name: "uninstall",
  summary: "Take the gate out of Claude Code's settings",
  options: SCOPE_OPTIONS,
  details: "Without an option it unwires the user's settings, and removes the skill /hookctl.\n" +
    "Other hooks, rule files, trust and the log all stay.",
  examples: ["hookctl uninstall", "hookctl uninstall --project"],
  needs({ workspace }) {
    const [wiring, skill] = [rewiringNeeds(workspace), skillNeeds(workspace)];
    return { read: [...wiring.read, ...skill.read], write: [...wiring.write, ...skill.write] };
  },
  run(request) {
    const { workspace } = request;
    const place = chosenPlace(request);
    // A worktree or a subfolder may have a wired file of its own.
    const wired = wiredFiles(workspace).filter(({ scope }) => scope === place.scope);
    for (const file of wired.length > 0 ? wired : [place]) {
      const { path, isChanged, backup } = unwire(file, workspace);
      print(`${isChanged ? "Removed the gate from" : "The gate is not wired in"} ${shortPath(path, workspace)}`);
      if (backup) print(`The previous settings are in ${shortPath(backup, workspace)}`);
    }
    const remaining = new Set(wiredFiles(workspace).map(({ scope }) => scope));
    if ((place.scope === "user" || remaining.size === 0) && removeSkill(workspace)) {
      print(`Removed the skill ${shortPath(skillPath(workspace), workspace)}`);
    }
    for (const scope of remaining) print(`It is still wired in the ${scope} settings: hookctl uninstall --${scope}`);
    if (wired.length > 0 && remaining.size === 0) {
      const folder = shortPath(dirname(executablePath(workspace)), workspace);
      print(`Rules, trust and the log are kept. So is ${folder}, which you can delete if no project is wired to it.`);
    }
    return 0;
  },
};
