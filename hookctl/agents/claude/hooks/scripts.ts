import { attempt, type Handler, LocalHost, readStart, type Workspace } from "../../../../gate/mod.ts";
import {
  effectsOf,
  isKnown,
  isUnreadableCall,
  quoted,
  resolvePath,
  type Run,
  type Value,
} from "../../../../lexer/mod.ts";

/** A file that a hook command runs. */
export interface Script {
  path: string;
  /** It is started itself, not by an interpreter, so it must be executable. */
  direct: boolean;
  /** It is found from the working directory, which follows the agent's `cd`. */
  relative: boolean;
}

const INTERPRETER = /^(?:(?:ba|z|da|k|fi)?sh|source|\.|python[\d.]*|node|deno|bun|tsx|ts-node|ruby|perl|php|uv|pwsh)$/;
const SCRIPT_NAME = /\.(?:(?:ba|z|fi)?sh|py|[cm]?[jt]s|rb|pl|php|ps1)$/;
const SOURCE_BYTES = 256 << 10;

/** A command handler as shell text. With `args` the client uses no shell, and fills in only one variable. */
export function commandOf({ type, command, args }: Handler): string | undefined {
  if (type !== "command" || typeof command !== "string") return undefined;
  if (!Array.isArray(args)) return command;
  const wordOf = (text: unknown): string =>
    String(text).split("${CLAUDE_PROJECT_DIR}").map((part) => part && quoted(part)).join('"$CLAUDE_PROJECT_DIR"') ||
    "''";
  return [command, ...args].map(wordOf).join(" ");
}

/** The files that a hook command runs itself, found without running it. */
export function scriptsOf(command: string, workspace: Workspace): Script[] {
  let runs: Run[];
  try {
    // Without their text, the lexer does not follow the scripts.
    const host = Object.assign(new LocalHost(workspace), { readText: () => undefined });
    const effects = effectsOf({ kind: "shell", command }, workspace.project, host);
    runs = effects.filter((effect): effect is Run => effect.kind === "run" && !effect.remote);
  } catch (error) {
    if (isUnreadableCall(error)) return [];
    throw error;
  }
  const movesFirst = /(?:^|[\s;&(])(?:cd|pushd)\s/.test(command);
  const scripts = new Map<string, Script>();
  for (const run of runs) {
    const [program] = run.words;
    for (const word of [program.text.includes("/") ? program : undefined, interpreted(run)]) {
      if (!word || word.pattern) continue;
      const path = resolvePath(run.cwd, word.text);
      if (!isKnown(path) || scripts.has(path)) continue;
      scripts.set(path, { path, direct: word === program, relative: word.text[0] !== "/" && !movesFirst });
    }
  }
  return [...scripts.values()];
}

function interpreted({ program, words }: Run): Value | undefined {
  if (!INTERPRETER.test(program) || words.some(({ text }) => /^(?:-[a-z]*c|-[emp]|--eval|eval)$/.test(text))) {
    return undefined;
  }
  const operands = words.slice(1).filter(({ text }) => text[0] !== "-" && text !== "run");
  const name = operands[0]?.text ?? "";
  // Only a shell takes a name without an extension as it stands. Other runtimes also take URLs and packages.
  const isFile = SCRIPT_NAME.test(name) ? !/^\w+:/.test(name) : name.includes("/") && /sh$|^source$|^\.$/.test(program);
  return isFile ? operands[0] : undefined;
}

/** The command and the text of those of its scripts that may be read, without comment lines. Never to be shown. */
export function sourceOf(command: string, workspace: Workspace): string {
  const texts = scriptsOf(command, workspace).map(({ path }) => startOf(path, SOURCE_BYTES));
  return [command, ...texts].join("\n").replace(/^[ \t]*(?:#|\/\/).*/gm, "");
}

/** Whether the source holds one of the ways in which a hook refuses. */
export function canRefuse(source: string): boolean {
  return /\bexit(?:Code)?[ (=]{1,3}2\b|["'](?:deny|block)\\?["']|permissionDecision/i.test(source);
}

/** The first bytes of a file, as text. Empty if it cannot be read. */
export function startOf(path: string, bytes: number): string {
  return attempt(() => Deno.statSync(path).isFile ? new TextDecoder().decode(readStart(path, bytes)) : "") ?? "";
}
