import type { Scope } from "../../../gate/mod.ts";
import handlers from "./plugin-handlers.js" with { type: "text" };

/** The first line of each plugin that `install` has written. */
export const PLUGIN_HEADER = "// Starts `hookctl gate --agent opencode`. `hookctl install` writes this file anew.";

/**
 * The plugin that starts the gate in OpenCode. Without an `executable` it looks for hookctl, and so can be committed: a
 * teammate without hookctl can still work.
 */
export function pluginText(executable: string | undefined, scope: Scope): string {
  return `${PLUGIN_HEADER}\nconst WIRING = ${JSON.stringify({ executable, scope })};\n\n${handlers}`;
}
