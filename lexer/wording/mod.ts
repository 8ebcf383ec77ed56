import type { Effect } from "../effects/effect.ts";
import type { FileTexts } from "../effects/file-texts.ts";
import type { ToolCall } from "../effects/tool-call.ts";
import { Tool } from "../mcp/tool.ts";
import { wordingOfFields } from "./fields.ts";
import { wordingOfGitHub, wordingOfGitLab } from "./forges.ts";
import { wordingOfGit } from "./git.ts";
import { Command, type Wording } from "./wording.ts";

const READERS = new Map([["git", wordingOfGit], ["gh", wordingOfGitHub], ["glab", wordingOfGitLab]]);

/**
 * The texts that a command, or what is sent to an MCP tool, gives to what it makes. They are worked out only when a
 * rule asks, since that may read files and ask git.
 */
export function wordingOf(effect: Effect, call: ToolCall | undefined, files: FileTexts): Wording {
  if (effect.kind === "run") return !effect.dryRun && READERS.get(effect.program)?.(new Command(effect, files)) || {};
  if (effect.kind !== "send" || call?.kind !== "mcp") return {};
  const { operation, input } = new Tool(call);
  return wordingOfFields(operation.join(" "), (name) => {
    return input.fields(name).map(({ value }) => value).find((value) => typeof value === "string");
  });
}
