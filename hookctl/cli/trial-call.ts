import { type LoadedRules, loadRules, type Workspace } from "../../gate/mod.ts";
import { PATH_FIELDS, resolvePath, shortPath } from "../../lexer/mod.ts";
import type { HookEvent } from "../../rules/mod.ts";
import { warn } from "./terminal.ts";
import { type Option, Refusal, type Request } from "./verb.ts";

export const CALL_OPTIONS: Record<string, Option> = {
  tool: { value: "NAME", help: "another tool than Bash; COMMAND is then its path or URL, or its input as JSON" },
  content: { value: "TEXT", help: "the text that a Write or Edit puts in the file" },
};

/** The call that the user describes on the command line. A `-` stands for standard input. */
export async function describedCall({ operands: [operand], value, workspace }: Request): Promise<HookEvent> {
  const text = operand === "-" ? await new Response(Deno.stdin.readable).text() : operand;
  const tool = value("tool") ?? "Bash";
  const content = value("content") ?? "";
  const field = PATH_FIELDS[tool];
  let input: Record<string, unknown>;
  if (tool === "Bash" || tool === "Monitor") input = { command: text };
  else if (text[0] === "{") input = parsedInput(text);
  else if (field) {
    input = {
      [field]: text[0] === "~" ? text : resolvePath(workspace.cwd, text),
      content,
      new_string: content,
      new_source: content,
    };
  } else if (tool === "WebFetch") input = { url: text };
  else throw new Refusal(`give the input of ${tool} as a JSON object`);
  return { hook_event_name: "PreToolUse", cwd: workspace.cwd, tool_name: tool, tool_input: input };
}

function parsedInput(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("the tool's input is not valid JSON");
  }
}

/** The rules in force, after telling the user what is wrong with them. */
export async function loadRulesAloud(workspace: Workspace, { ofTrust = true } = {}): Promise<LoadedRules> {
  const loaded = await loadRules(workspace);
  for (const problem of loaded.problems) warn(`warning: ${problem}`);
  for (const path of ofTrust ? loaded.untrusted : []) {
    warn(`warning: parts of ${shortPath(path, workspace)} wait for \`hookctl trust\`.`);
  }
  return loaded;
}
