// What the environment usually tells, and otherwise a program has to.
import { command, finished } from "../system/spawn.ts";
import { runGit } from "./run-git.ts";

const LOOK_UP_MILLISECONDS = 1000;

export async function topLevel(cwd: string): Promise<string | undefined> {
  const answer = await runGit(cwd, ["rev-parse", "--show-toplevel"], LOOK_UP_MILLISECONDS);
  return answer?.code === 0 ? answer.stdout.slice(0, -1) : undefined;
}

export async function homeOfAccount(): Promise<string> {
  const options: Deno.CommandOptions = { args: ["-c", 'eval "echo ~$(id -un)"'], stdout: "piped", stderr: "null" };
  const home = (await finished(() => command("sh", options).spawn(), LOOK_UP_MILLISECONDS))?.stdout.trim();
  return home?.[0] === "/" ? home : "/nonexistent";
}
