import { CHAT } from "../model.ts";
import { platformPackage } from "../packages.ts";
import { patchOf } from "./steps.ts";

const starter = (model) => (url) => ({
  args: ["run", "--format", "json"],
  env: {
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: `mock/${model}`,
      enabled_providers: ["mock"],
      provider: {
        mock: {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${url}/v1`, apiKey: "dummy" },
          models: { [model]: {} },
        },
      },
    }),
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    // It tries to install a package at each start.
    npm_config_offline: "true",
    npm_config_registry: url,
  },
});

export const opencode = {
  name: "opencode",
  title: "OpenCode",
  api: CHAT,
  files: { "~/.config/opencode/opencode.json": { autoupdate: false, share: "disabled" } },
  hooksFile: "~/.config/opencode/plugins/hookctl.js",
  flags: [],
  resume: ["--continue"],
  // It puts quotes around an argument that has a space.
  prompt: (text) => text.split(" "),

  program: async () => `${await platformPackage("opencode-ai@1.19.5", "opencode")}/bin/opencode`,
  start: starter("mock"),

  tools: {
    run: ({ command, folder }) => ({ tool: "bash", input: { command, workdir: folder, description: "Run it" } }),
    read: ({ path }) => ({ tool: "read", input: { filePath: path } }),
    create: ({ path, line }) => ({ tool: "write", input: { filePath: path, content: `${line}\n` } }),
    edit: ({ path, from, to }) => ({ tool: "edit", input: { filePath: path, oldString: from, newString: to } }),
  },
};

const patch = (step) => ({ tool: "apply_patch", input: { patchText: patchOf(step) } });

/** With OpenAI's models, a patch tool takes the place of the others. */
export const opencodeWithPatches = {
  ...opencode,
  title: "OpenCode with patches",
  start: starter("gpt-5.4"),
  tools: { ...opencode.tools, create: patch, edit: patch },
};
