import type { Effect, FileOperation, ToolCall } from "../../../lexer/mod.ts";

type Input = Record<string, unknown>;

export interface Tool {
  effects?: Effect["kind"][] | "any";
  /** The field with its command, path, URL or other main text. */
  field?: string;
  /** `text` is that field's value. */
  decode?(text: string, input: Input): ToolCall;
  /** The rest of a typical input, for trials. */
  sample?(content: string): Input;
}

/** The tools that hookctl knows more of than their names. */
export const TOOLS: Record<string, Tool> = {
  Bash: { effects: "any", field: "command", decode: shell, sample: () => ({ description: "Run a command" }) },
  Monitor: {
    effects: "any",
    field: "command",
    decode: shell,
    sample: () => ({ description: "Watch a command", timeout_ms: 60000 }),
  },
  Write: {
    effects: ["write"],
    field: "file_path",
    decode: (path, { content }) => files({ kind: "write", how: "replace", path, content: textIn(content) }),
    sample: (content) => ({ content }),
  },
  Edit: {
    effects: ["write"],
    field: "file_path",
    decode: (path, input) => files(edit(path, input)),
    sample: (content) => ({ old_string: "Old.", new_string: content, replace_all: false }),
  },
  MultiEdit: {
    effects: ["write"],
    field: "file_path",
    decode: (path, { edits }) => ({
      kind: "files",
      operations: (Array.isArray(edits) && edits.length > 0 ? edits : [{}]).map((each) => edit(path, each ?? {})),
    }),
    sample: (content) => ({ edits: [{ old_string: "Old.", new_string: content }] }),
  },
  NotebookEdit: {
    effects: ["write"],
    field: "notebook_path",
    decode: (path, { new_source }) => files(edit(path, { new_string: new_source })),
    sample: (content) => ({ new_source: content }),
  },
  Read: { effects: ["read"], field: "file_path", decode: (path) => files({ kind: "read", how: "print", path }) },
  Grep: { effects: ["read"], field: "path", decode: search, sample: () => ({ pattern: "TODO" }) },
  Glob: { field: "pattern" },
  Agent: { field: "prompt", sample: () => ({ description: "Do a task" }) },
  WebFetch: {
    effects: ["fetch"],
    field: "url",
    decode: (url) => ({ kind: "fetch", url }),
    sample: () => ({ prompt: "Summarise the page." }),
  },
  WebSearch: { field: "query" },
  Task: {},
  PowerShell: {},
  Skill: {},
};

export const EDITING_TOOLS: string[] = Object.keys(TOOLS).filter((name) => TOOLS[name].effects?.[0] === "write").sort();

/** The tools that may change files in ways that hookctl does not know. */
const OTHER_WRITERS = /^(?:PowerShell|ExitWorktree|mcp__.*)$/;

export const INPUT_FIELDS: string[] = (
  "command description timeout run_in_background dangerouslyDisableSandbox file_path content old_string new_string " +
  "replace_all notebook_path new_source pattern path glob prompt subagent_type model url query"
).split(" ");

export function toolNamed(name: string): Tool {
  return Object.hasOwn(TOOLS, name) ? TOOLS[name] : {};
}

/** Whether the tool's main text is a path. */
export function isFileTool(name: string): boolean {
  return /^(?:read|write)$/.test(toolNamed(name).effects?.[0] ?? "");
}

export function isShellTool(name: string): boolean {
  return toolNamed(name).effects === "any";
}

export function decodeCall(name: string, input: Input): ToolCall {
  const { field, decode } = toolNamed(name);
  // Monitor may watch a socket instead of a command.
  if (!decode || (name === "Monitor" && input.command == null)) {
    return {
      kind: "other",
      mayWrite: OTHER_WRITERS.test(name),
      command: typeof input.command === "string" ? input.command : undefined,
    };
  }
  const text = name === "Grep" || name === "WebFetch" ? textIn(input[field!]) : input[field!];
  if (typeof text === "string") return decode(text, input);
  return { kind: "malformed", cause: `tool_input.${field} is not a string` };
}

/** A typical input of a tool, from its main text and what it writes. Nothing for a tool whose input is not known. */
export function sampleInput(name: string, text: string, content = ""): Input | undefined {
  const { field, sample } = toolNamed(name);
  return field ? { [field]: text, ...sample?.(content) } : undefined;
}

function shell(command: string, input: Input): ToolCall {
  return { kind: "shell", command, background: input.run_in_background === true };
}

function files(operation: FileOperation): ToolCall {
  return { kind: "files", operations: [operation] };
}

function edit(path: string, { old_string, new_string }: Input): FileOperation {
  return { kind: "write", how: "edit", path, content: textIn(new_string), replaces: textIn(old_string) };
}

function search(path: string, input: Input): ToolCall {
  const glob = textIn(input.glob).replace(/^\*\*\//, "");
  // These two modes show no line of a file.
  const how = input.output_mode === "files_with_matches" || input.output_mode === "count" ? "load" : "print";
  const only = glob && glob !== "*" && !glob.includes("/") ? { names: [glob] } : undefined;
  return files({ kind: "read", how, path: path || ".", recursive: true, only });
}

function textIn(value: unknown): string {
  return typeof value === "string" ? value : "";
}
