import { copilotAgent } from "../../../gate/mod.ts";
import type { Client } from "../clients/client.ts";
import { hooksFile } from "../clients/hooks-file.ts";
import { checkSwitches, copilotFolder, otherFiles } from "./switches.ts";

export const copilot: Client = {
  ...copilotAgent,
  programs: ["copilot"],
  folder: copilotFolder,
  files: { user: "hooks/hookctl.json", project: ".github/hooks/hookctl.json" },
  wiring: hooksFile({
    isFlat: true,
    // VS Code reads this file too, and refuses a call only on exit code 2.
    handler: (command, { seconds, isGuard }) => ({
      type: "command",
      command: isGuard ? `${command} || exit 2` : command,
      timeout: seconds,
    }),
  }),
  shellPayload: (command, session, cwd) => ({
    hook_event_name: "PreToolUse",
    session_id: session,
    timestamp: new Date().toISOString(),
    cwd,
    tool_name: "Bash",
    tool_input: { command },
  }),
  afterWiring: ({ scope }) =>
    scope === "project" ? "Copilot CLI reads that file only in a folder that you have trusted." : undefined,
  otherFiles,
  checkSwitches,
};
