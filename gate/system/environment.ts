export type Environment = Record<string, string | undefined>;

/** Put before the name of a user's variable, it hides the variable from Deno and from the loader. */
export const HIDDEN = "HOOKCTL_USER_";
/** The launcher sets it, once it has hidden the user's variables. */
export const LAUNCHED = "HOOKCTL_LAUNCHED";
/** The names that a shell can set. */
export const SHELL_NAME = /^[A-Za-z_]\w*$/;
export const DEFAULT_PATH = "/usr/bin:/bin";

/** The environment that hookctl was started with, given the process's `own`. It has nothing of the launcher's. */
export function userEnvironment(own: Environment): Environment {
  if (!own[LAUNCHED]) return own;
  const env: Environment = {};
  for (const name in own) {
    if (name.startsWith(HIDDEN)) env[name.slice(HIDDEN.length)] = own[name];
    // A shell passes on untouched what it cannot name, such as bash's exported functions.
    else if (!SHELL_NAME.test(name)) env[name] = own[name];
  }
  return env;
}

/** The PATH for hookctl's own tools. A relative folder, such as `.`, would find a clone's files. */
export function absolutePath({ PATH = DEFAULT_PATH }: Environment): string {
  return ["/nonexistent", ...PATH.split(":").filter((folder) => folder[0] === "/")].join(":");
}
