/** A kind of value, a list of the allowed strings, or an object's keys. `key!` is required, and `*` is every key. */
export type Shape = Kind | string[] | Keys;

export type Kind =
  | "string"
  | "url"
  | "boolean"
  | "number"
  | "positive"
  | "count"
  | "list"
  | "strings"
  | "object"
  | "switch or list";

export interface Keys {
  [key: string]: Shape;
}

function all(kind: Kind, names: string): Keys {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, kind]));
}

/** Settings for which a wrong value was seen to make Claude Code 2.1.358 drop the whole file. It forgives some others. */
export const SETTINGS: Keys = {
  ...all(
    "string",
    `$schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport gcpAuthRefresh
    language minimumVersion model otelHeadersHelper outputStyle plansDirectory prUrlTemplate`,
  ),
  ...all(
    "boolean",
    `alwaysThinkingEnabled autoCompactEnabled autoMemoryEnabled disableAllHooks disableSkillShellExecution
    enableAllProjectMcpServers fastMode includeCoAuthoredBy includeGitInstructions prefersReducedMotion
    promptSuggestionEnabled respectGitignore showThinkingSummaries showTurnDuration skipDangerousModePermissionPrompt
    skipWebFetchPreflight spinnerTipsEnabled syntaxHighlightingDisabled verbose voiceEnabled`,
  ),
  ...all(
    "strings",
    `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements disabledMcpjsonServers
    enabledMcpjsonServers fallbackModel`,
  ),
  ...all(
    "object",
    "autoMode env fileSuggestion hooks modelOverrides pluginConfigs skillOverrides spinnerVerbs voice worktree",
  ),
  attribution: { commit: "string", pr: "string" },
  autoUpdatesChannel: ["latest", "stable", "rc"],
  cleanupPeriodDays: "count",
  defaultShell: ["bash", "powershell"],
  disableAutoMode: ["disable"],
  enabledPlugins: { "*": "switch or list" },
  feedbackSurveyRate: "number",
  permissions: {
    ...all("list", "allow ask deny"),
    additionalDirectories: "strings",
    defaultMode: ["acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan"],
    disableBypassPermissionsMode: ["disable"],
  },
  sandbox: { enabled: "boolean", excludedCommands: "strings" },
  statusLine: { "type!": ["command"], "command!": "string", padding: "number" },
  tui: ["default", "fullscreen"],
};

const ON_FAILURE = ["block", "continue"];

/** The keys of each type of handler. */
export const HANDLER_TYPES: Record<string, Keys> = {
  command: {
    "command!": "string",
    args: "strings",
    shell: ["bash", "powershell"],
    async: "boolean",
    onFailure: ON_FAILURE,
  },
  http: { "url!": "url", headers: "object", allowedEnvVars: "strings", onFailure: ON_FAILURE },
  mcp_tool: { "server!": "string", "tool!": "string", onFailure: ON_FAILURE },
  prompt: { "prompt!": "string", model: "string" },
  agent: { "prompt!": "string", model: "string" },
};

export const HANDLER: Keys = {
  "type!": Object.keys(HANDLER_TYPES),
  timeout: "positive",
  if: "string",
  statusMessage: "string",
  once: "boolean",
};
