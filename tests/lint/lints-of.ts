import { lintSettings } from "../../hookctl/agents/claude/lint/mod.ts";

/** The findings of the lints in a world. */
export function lintsOf({ home, project, config }) {
  const userRules = `${config}/hookctl`;
  const folders = { userRules, projectRules: `${project}/.claude/hookctl`, state: `${userRules}/state` };
  return lintSettings({ home, project, config, cwd: project, temp: ["/tmp"], realPaths: new Map(), ...folders });
}
