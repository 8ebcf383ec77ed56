import { RESPONSES } from "../model.ts";
import { platformPackage } from "../packages.ts";
import { patchOf } from "./steps.ts";

const CONFIG_FILE = "~/.codex/config.toml";
const SETTINGS = [
  'model="gpt-5.5"',
  'web_search="disabled"',
  "check_for_update_on_startup=false",
  ...["analytics", "feedback"].map((name) => `${name}.enabled=false`),
  ...["plugins", "apps", "daemon_auto_start", "daemon_updates"].map((name) => `features.${name}=false`),
];

const patch = (step) => ({ tool: "apply_patch", input: patchOf(step) });

/** Adds to the user's `config.toml`. */
export function configure(world, text) {
  world.write({ [CONFIG_FILE]: `${world.read(CONFIG_FILE)}\n${text}\n` });
}

export const codex = {
  name: "codex",
  title: "Codex",
  api: RESPONSES,
  /** Offline, also when another program starts it. */
  files: { [CONFIG_FILE]: `${SETTINGS.join("\n")}\n` },
  hooksFile: "~/.codex/hooks.json",
  // Without the last, Codex runs only the hooks that the user has trusted.
  flags: ["-s", "danger-full-access", "--dangerously-bypass-hook-trust"],
  resume: ["resume", "--last"],
  prompt: (text) => [text],

  async program() {
    const vendor = `${await platformPackage("@openai/codex@0.177.4")}/vendor`;
    return `${vendor}/${[...Deno.readDirSync(vendor)][0].name}/bin/codex`;
  },

  start: (url) => ({
    args: [
      ...["exec", "--json", ...SETTINGS.flatMap((setting) => ["-c", setting]), "-c", 'model_provider="mock"', "-c"],
      `model_providers.mock={ name = "mock", base_url = "${url}/v1", wire_api = "responses", env_key = "MOCK_KEY" }`,
    ],
    env: { MOCK_KEY: "dummy" },
  }),

  tools: {
    run: ({ command, folder }) => ({ tool: "exec_command", input: { cmd: command, workdir: folder, login: false } }),
    read: ({ path }) => codex.tools.run({ command: `cat ${path}` }),
    create: patch,
    edit: patch,
  },
};
