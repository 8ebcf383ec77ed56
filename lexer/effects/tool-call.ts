import type { Host } from "../host/host.ts";
import { LimitError } from "../runtime/limits.ts";
import { effectsOfCommand } from "../shell/resolve/mod.ts";
import { ShellSyntaxError } from "../shell/syntax/syntax-error.ts";
import { resolveToolPath } from "../text/paths.ts";
import { hostOf } from "../text/urls.ts";
import type { Effect, FileEffect } from "./effect.ts";

export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
  cwd: string;
}

/** A tool's input lacks what that tool always has. */
export class ToolInputError extends Error {}

/** Whether the error is the call's fault, and not the program's. */
export function isUnreadableCall(error: unknown): error is Error {
  return error instanceof ShellSyntaxError || error instanceof LimitError || error instanceof ToolInputError;
}

/** The field of each file tool's input that holds its path. */
export const PATH_FIELDS: Record<string, string | undefined> = {
  Write: "file_path",
  Edit: "file_path",
  MultiEdit: "file_path",
  NotebookEdit: "notebook_path",
  Read: "file_path",
  Grep: "path",
};

/** The shell text of a call, if its tool runs any. */
export function commandOf({ tool, input }: Omit<ToolCall, "cwd">): string | undefined {
  return tool === "Bash" || (tool === "Monitor" && input.command != null) ? required(input, "command") : undefined;
}

/**
 * What a tool call would do. Throws a `ShellSyntaxError`, a `LimitError` or a `ToolInputError` when that cannot be
 * told.
 */
export function effectsOf(call: ToolCall, host: Host): Effect[] {
  const { tool, input, cwd } = call;
  const command = commandOf(call);
  if (command !== undefined) return effectsOfCommand(command, cwd, host, input.run_in_background === true);

  const file = (
    details: Omit<FileEffect, "path" | "word">,
    text = required(input, PATH_FIELDS[tool]!),
  ): FileEffect => ({
    ...details,
    path: resolveToolPath(cwd, text, host.home),
    word: { text },
  });
  const edit = ({ old_string, new_string }: Record<string, unknown>): FileEffect =>
    file({ kind: "write", how: "edit", content: { text: textIn(new_string) }, replaces: textIn(old_string) });

  switch (tool) {
    case "Write":
      return [file({ kind: "write", how: "replace", content: { text: textIn(input.content) } })];
    case "Edit":
      return [edit(input)];
    case "MultiEdit":
      return Array.isArray(input.edits) && input.edits.length > 0
        ? input.edits.map((each) => edit(each ?? {}))
        : [edit({})];
    case "NotebookEdit":
      return [edit({ new_string: input.new_source })];
    case "Read":
      return [file({ kind: "read", how: "print" })];
    case "Grep": {
      // Only names and counts are shown in the other modes, but one named file is searched for what it holds.
      const glob = textIn(input.glob).replace(/^\*\*\//, "");
      const how = input.output_mode === "files_with_matches" || input.output_mode === "count" ? "load" : "print";
      const only = glob && glob !== "*" && !glob.includes("/") ? { names: [glob] } : undefined;
      return [file({ kind: "read", how, recursive: true, only }, textIn(input.path) || ".")];
    }
    case "WebFetch": {
      const name = hostOf(textIn(input.url));
      return name ? [{ kind: "fetch", host: name }] : [];
    }
    default:
      return [];
  }
}

/** Like {@link effectsOf}, with no effects for a call that cannot be read. */
export function readableEffectsOf(call: ToolCall, host: Host): Effect[] {
  try {
    return effectsOf(call, host);
  } catch (error) {
    if (isUnreadableCall(error)) return [];
    throw error;
  }
}

function required(input: Record<string, unknown>, field: string): string {
  const value = input[field];
  if (typeof value !== "string") throw new ToolInputError(`tool_input.${field} is not a string`);
  return value;
}

function textIn(value: unknown): string {
  return typeof value === "string" ? value : "";
}
