/**
 * hookctl as a program and as a library.
 *
 * ```ts
 * import { builtInPacks, exampleHost, judge, layered, RuleSet } from "./mod.ts";
 *
 * const host = exampleHost();
 * const call = { hook_event_name: "PreToolUse", cwd: host.project, tool_name: "Bash" };
 * const rules = new RuleSet(layered(builtInPacks()).rules);
 * const { decision } = await judge({ ...call, tool_input: { command: "git push -f" } }, rules, host);
 * if (decision !== "deny") throw new Error("a force push got through");
 * ```
 *
 * @module
 */
import { main } from "./hookctl/mod.ts";
import { loadLazyModules } from "./lexer/mod.ts";

export { findWorkspace, gate, loadRules, LocalHost, type Workspace } from "./gate/mod.ts";
export { type Effect, effectsOf, type Host, LimitError, LIMITS, ShellSyntaxError, type ToolCall } from "./lexer/mod.ts";
export {
  builtInPacks,
  type Condition,
  exampleHost,
  type Hit,
  type HookEvent,
  judge,
  layered,
  type Rule,
  type RuleFile,
  RuleSet,
  type Verdict,
} from "./rules/mod.ts";

if (import.meta.main) Deno.exit(await main(Deno.args));
await loadLazyModules();
