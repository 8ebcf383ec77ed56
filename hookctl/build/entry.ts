// The entry point of the built program. A top-level `await` anywhere would make the bundler split it into many more files.

/** Deno caches compiled code at a turn of its event loop. With a static import, the exit could come before any. */
export const program: Promise<typeof import("../mod.ts")> = import("../mod.ts");

if (import.meta.main) program.then(({ main }) => main(Deno.args, import.meta.dirname)).then(Deno.exit);
