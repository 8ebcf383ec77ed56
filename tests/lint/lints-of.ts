import { lintSettings } from "../../hookctl/agents/claude/lint/mod.ts";

/** The findings of the lints in a world. */
export async function lintsOf(world) {
  return lintSettings(await world.workspace());
}
