// Start-up time grows with the code that is loaded, so large modules that few calls need are loaded on demand.
// Judging is synchronous: it stops at a module that is missing, and starts again once that has loaded.

/** Past this time, starting again for each module costs more than loading all of them. */
const SLOW_ATTEMPT_MILLISECONDS = 15;

type Loader = () => Promise<void>;

const loaders: Loader[] = [];
/** What the running computation has missed. A `catch` can swallow the throw, but not this record. */
let missed: Loader[] | undefined;

/**
 * Declares a module that loads on first use. Call the result only inside {@link withLazyModules}, or after
 * {@link loadLazyModules}: a miss anywhere else ends the process.
 */
export function lazy<Module>(importModule: () => Promise<Module>): () => Module {
  let module: Module | undefined;
  const load = async (): Promise<void> => void (module ??= await importModule());
  loaders.push(load);
  return () => {
    if (module) return module;
    const error = new Error("a lazy module was used before it was loaded");
    if (missed) missed.push(load);
    else reportError(error);
    throw error;
  };
}

/** Runs a computation without side effects, again and again until it misses no module. */
export async function withLazyModules<Result>(compute: () => Result): Promise<Result> {
  while (true) {
    const started = Date.now();
    const wanted: Loader[] = missed = [];
    try {
      const result = compute();
      if (wanted.length === 0) return result;
    } catch (error) {
      if (wanted.length === 0) throw error;
    } finally {
      missed = undefined;
    }
    if (Date.now() - started > SLOW_ATTEMPT_MILLISECONDS) await loadLazyModules();
    for (const load of wanted) await load();
  }
}

/** Loads every lazy module, and those that they declare. */
export async function loadLazyModules(): Promise<void> {
  for (const load of loaders) await load();
}
