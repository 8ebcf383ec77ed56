import { attempt, logFiles, type Workspace, writeAtomically } from "../../../gate/mod.ts";
import type { Finding } from "./finding.ts";

/** Whether the log can be written. It adds no line to it. */
export function checkLog(workspace: Workspace): Finding {
  const [, log] = logFiles(workspace);
  const trial = `${workspace.state}/doctor.${Deno.pid}`;
  try {
    Deno.mkdirSync(workspace.state, { recursive: true, mode: 0o700 });
    writeAtomically(trial, "Room on the disk?\n", 0o600);
    Deno.removeSync(trial);
    if (attempt(() => Deno.lstatSync(log))) Deno.openSync(log, { append: true }).close();
    return { level: "PASS", check: "log", message: `${log} can be written.` };
  } catch (error) {
    return {
      level: "WARN",
      check: "log",
      message: `${log} cannot be written, so stops go unrecorded: ${(error as Error).message}`,
      fix: `Make ${workspace.state} a folder that you can write to, with room on its disk.`,
    };
  }
}
