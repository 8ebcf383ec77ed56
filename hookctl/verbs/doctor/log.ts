import { attempt, logFiles, type Workspace, writeAtomically } from "../../../gate/mod.ts";
import type { Finding } from "../../cli/finding.ts";

/** Whether the log can be written. It adds no line to it. */
export function checkLog(workspace: Workspace): Finding {
  const [, log] = logFiles(workspace);
  const testFile = `${workspace.state}/doctor.${Deno.pid}`;
  try {
    writeAtomically(testFile, "Room on the disk?\n", 0o600);
    Deno.removeSync(testFile);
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
