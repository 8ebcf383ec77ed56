import { type Environment, type Finished, runBriefly, without } from "../system/spawn.ts";

/** These would point git at another repository, or have it run a program. */
const REDIRECTING_VARIABLE = /^GIT_(?!CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$|CEILING|EXEC_PATH)/;

/** Asks git something without changing or running anything. Nothing if it gives no answer in time. */
export function runGit(
  directory: string,
  args: string[],
  env: Environment,
  milliseconds: number,
): Promise<Finished | undefined> {
  const own = { ...without(REDIRECTING_VARIABLE, env), LC_ALL: "C", GIT_NO_LAZY_FETCH: "1" };
  return runBriefly(
    "git",
    ["--no-optional-locks", "-c", "core.fsmonitor=false", "-C", directory, ...args],
    own,
    milliseconds,
  );
}
