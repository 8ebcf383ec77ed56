import { GENERATE_CONTENT } from "../model.ts";
import { npmPackage } from "../packages.ts";

export const gemini = {
  name: "gemini",
  title: "Gemini CLI",
  api: GENERATE_CONTENT,
  files: {
    "~/.gemini/settings.json": {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    },
  },
  hooksFile: "~/.gemini/settings.json",
  flags: ["--yolo"],
  resume: ["--resume", "latest"],
  prompt: (text) => ["-p", text],

  program: async () => `${await npmPackage("@google/gemini-cli@0.72.0")}/.bin/gemini`,

  // GEMINI_CLI_NO_RELAUNCH would save a second, but hides the hang that an ask causes.
  start: (url) => ({
    args: ["-m", "gemini-2.5-pro", "-o", "stream-json"],
    env: { GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" },
  }),

  tools: {
    run: ({ command, folder }) => ({ tool: "run_shell_command", input: { command, dir_path: folder } }),
    read: ({ path }) => ({ tool: "read_file", input: { file_path: path } }),
    create: ({ path, line }) => ({ tool: "write_file", input: { file_path: path, content: `${line}\n` } }),
    edit: ({ path, from, to }) => ({
      tool: "replace",
      input: { file_path: path, old_string: from, new_string: to, instruction: "Change the line." },
    }),
  },
};
