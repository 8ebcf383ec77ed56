import { findProgram } from "../programs/mod.ts";
import { quoted } from "../text/quoted.ts";
import { gitCommandOf } from "./git.ts";
import type { Field } from "./input.ts";
import type { Tool } from "./tool.ts";

const COMMAND = /^(?:(?:shell|bash|cli|terminal)_)?(?:commands?|cmd|command_line|cmdline)$/;
/** These hold shell text only for a tool that is a shell. */
const TYPED = /^(?:script|code|input|text|keys)$/;
/** Copilot CLI's terminal takes keys by name. */
const ENTER = /(?<!\$)\{enter\}/g;
const ARGUMENTS = /^(?:args|argv|arguments)$/;
const SHELL = /^(?:shell|bash|sh|zsh|terminal|tmux|process)$/;
/** A server for one of these may take its command line without the program's name. */
const WRAPPED = /^(?:git|gh|aws|az|gcloud|kubectl|helm|docker|terraform|terragrunt|pulumi|heroku|redis|valkey)$/;

/** The shell text that a tool is given to run. */
export function commandsOf(tool: Tool): string[] {
  const { input } = tool;
  const isRunner = tool.says(/^(?:run|exec|execute|call|command|cli)$/);
  if (tool.onlyDiscusses || tool.onlyStores) return [];
  const language = input.text(/^(?:language|lang|interpreter)$/);
  const isShell = language ? SHELL.test(language) : tool.mentions(SHELL) && !tool.says(/^(?:file|edit)$/);
  const program = [...tool.words, ...tool.serverWords].find((word) => WRAPPED.test(word));
  const given = new Map(input.fields(ARGUMENTS).filter(isWordList).map(({ holder, value }) => [holder, lineOf(value)]));
  const lines: string[] = [];
  for (const field of [...input.fields(COMMAND), ...isShell ? input.fields(TYPED) : []]) {
    const { name, value, holder, isMember } = field;
    // `command` as a list is one command's words, whereas `commands` has a line in each.
    if (isWordList(field) && name !== "commands") lines.push(lineOf(value));
    else if (typeof value !== "string" || (isMember && name !== "commands")) continue;
    else lines.push(given.has(holder) ? `${value} ${given.get(holder)}` : value.replace(ENTER, "\n"));
  }
  const git = lines.length + given.size === 0 && gitCommandOf(tool);
  if (git) return [lineOf(git)];
  if (lines.length === 0 && program && (isRunner || tool.words.length === 1)) {
    return [...given.values()].flatMap((line) => withProgram(program, line));
  }
  return program && (!tool.remote || isKeyStore(program)) ? lines.flatMap((line) => withProgram(program, line)) : lines;
}

function isWordList({ value }: Field): boolean {
  return Array.isArray(value) && value.length > 0 && value.every((word) => typeof word !== "object");
}

function lineOf(words: unknown): string {
  return (words as unknown[]).map((word) => quoted(String(word))).join(" ");
}

function isKeyStore(program: string): boolean {
  return program === "redis" || program === "valkey";
}

/** A line that starts with a known program, as `rm web` does, may be meant either way. */
function withProgram(program: string, line: string): string[] {
  const [first] = line.trimStart().split(/\s/, 1);
  const name = isKeyStore(program) ? `${program}-cli` : program;
  if (first === name) return [line];
  return findProgram(first).program ? [line, `${name} ${line}`] : [`${name} ${line}`];
}
