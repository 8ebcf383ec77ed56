/** Deno refuses to start a program from its allow-list while one of these is set. */
export const LOADER_VARIABLE = /^(?:LD|DYLD)_/;

/** A command that gets the gate's environment, less what `drops` matches, with `env` on top. */
export function command(program: "git" | "sh", options: Deno.CommandOptions, drops?: RegExp): Deno.Command {
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) =>
    !LOADER_VARIABLE.test(name) && !drops?.test(name)
  );
  return new Deno.Command(program, {
    ...options,
    clearEnv: true,
    env: { ...Object.fromEntries(inherited), ...options.env },
  });
}

export interface Finished {
  code: number;
  stdout: string;
}

/** Runs a short command to its end. Nothing if it cannot start or is not done in time. */
export async function finished(started: () => Deno.ChildProcess, milliseconds: number): Promise<Finished | undefined> {
  try {
    const child = started();
    // Unlike `setTimeout`, this does not load Node's timers, which takes longer than most of these commands.
    const deadline = AbortSignal.timeout(milliseconds);
    const late = new Promise<undefined>((resolve) => deadline.onabort = () => resolve(undefined));
    const output = await Promise.race([child.output(), late]);
    deadline.onabort = null;
    if (output) return { code: output.code, stdout: new TextDecoder().decode(output.stdout) };
    child.kill("SIGKILL");
  } catch {
    // The program, or the folder to run it in, is missing.
  }
}
