import { command, without, type Workspace } from "../../../gate/mod.ts";

/** Runs git in a folder, with this text as its input. Returns what it prints, or nothing if it fails. */
export type Git = (folder: string, args: string[], input?: string) => Promise<string | undefined>;

/**
 * The user's own git, with their filters, since files must come back as a checkout would write them. It runs no hooks.
 */
export function gitIn({ env }: Workspace): Git {
  return async (folder, args, input = "") => {
    const options = { args: ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false", "-C", folder, ...args] };
    const own = without(/^GIT_(?:DIR|WORK_TREE|INDEX_FILE)$/, env);
    const child = command("git", own, { ...options, stdin: "piped", stdout: "piped", stderr: "null" }).spawn();
    const fed = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ success, stdout }] = await Promise.all([child.output(), fed]);
    return success ? new TextDecoder().decode(stdout) : undefined;
  };
}
