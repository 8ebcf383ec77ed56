import { CHAT, RESPONSES } from "../model.ts";
import { platformPackage } from "../packages.ts";
import { CHECKOUT } from "../world.ts";
import { patchOf } from "./steps.ts";

const starter = (model) => (url) => ({
  args: ["--output-format", "json"],
  env: {
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: "dummy",
    // The program unpacks itself there, so worlds share it.
    XDG_CACHE_HOME: `${CHECKOUT}/.cache/copilot`,
    ...model,
  },
});

export const copilot = {
  name: "copilot",
  title: "Copilot CLI",
  api: CHAT,
  files: {},
  hooksFile: "~/.copilot/hooks/hookctl.json",
  flags: ["--allow-all-tools"],
  resume: ["--continue"],
  prompt: (text) => ["-p", text],

  program: async () => `${await platformPackage("@github/copilot@1.0.102")}/copilot`,
  start: starter({ COPILOT_MODEL: "mock" }),

  tools: {
    run: ({ command, folder }) => ({
      tool: "bash",
      input: { command: folder ? `cd ${folder} && ${command}` : command, description: "Run it" },
    }),
    read: ({ path }, world) => ({ tool: "view", input: { path: world.path(path) } }),
    create: ({ path, line }, world) => ({ tool: "create", input: { path: world.path(path), file_text: `${line}\n` } }),
    edit: ({ path, from, to }, world) => ({
      tool: "edit",
      input: { path: world.path(path), old_str: from, new_str: to },
    }),
  },
};

const patch = (step) => ({ tool: "apply_patch", input: patchOf(step) });

/** With OpenAI's models, a patch tool takes the place of the others. */
export const copilotWithPatches = {
  ...copilot,
  title: "Copilot CLI with patches",
  api: RESPONSES,
  start: starter({ COPILOT_MODEL: "gpt-5.4", COPILOT_PROVIDER_WIRE_API: "responses" }),
  tools: { ...copilot.tools, create: patch, edit: patch },
};
