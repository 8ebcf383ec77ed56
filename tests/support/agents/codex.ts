import { RESPONSES } from "../model.ts";
import { platformPackage } from "../packages.ts";
import { patchOf } from "./steps.ts";

const CONFIG = `model = "gpt-5.5"
check_for_update_on_startup = false
web_search = "disabled"

[analytics]
enabled = false

[feedback]
enabled = false

[features]
plugins = false
apps = false
daemon_auto_start = false
daemon_updates = false
`;

/** Without this flag, Codex runs only the hooks that the user has trusted. */
export const TRUST_ALL_HOOKS = "--dangerously-bypass-hook-trust";

const patch = (step) => ({ tool: "apply_patch", input: patchOf(step) });

export const codex = {
  name: "codex",
  title: "Codex",
  api: RESPONSES,
  /** Offline, also when another program starts it. */
  files: { "~/.codex/config.toml": CONFIG },
  flags: [TRUST_ALL_HOOKS],

  async program() {
    const vendor = `${await platformPackage("@openai/codex@0.177.4")}/vendor`;
    return `${vendor}/${[...Deno.readDirSync(vendor)][0].name}/bin/codex`;
  },

  start: (url, prompt) => ({
    args: [
      ...["exec", "--json", "-s", "danger-full-access", "-c", 'model_provider="mock"', "-c"],
      `model_providers.mock={ name = "mock", base_url = "${url}/v1", wire_api = "responses", env_key = "MOCK_KEY" }`,
      prompt,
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
