import { isGuard } from "../../rules/mod.ts";
import { claude } from "../agents/claude/mod.ts";
import { configuredVariables, payloadFrom, RESIDENT_EVENTS, withNotice } from "../agents/claude/resident.ts";
import { findWorkspace, type Workspace } from "../host/workspace.ts";
import { attempt } from "../system/files.ts";
import { Gates, type Wait } from "./gates.ts";

/** The client itself takes longer to see an edit to its settings. */
const VARIABLES_MILLISECONDS = 1000;
const STALE_VARIABLES = 'hookctl: "env" has changed in the settings, and the resident gate keeps the variables that ' +
  "it started with. Reconnect it in /mcp, or restart Claude Code.";

/**
 * Hands each call to a warm gate, and judges nothing itself. It does only what the command does before it narrows its
 * permissions, which is to find the folders. So each gate has the very permissions that a command would have.
 */
export class Relay {
  readonly #gates: Record<"guard" | "checks" | "after", Gates>;
  #variables: string;
  #variablesRead = -Infinity;

  /** `executable` is the installed hookctl, which may be upgraded at any time. */
  constructor(readonly executable: string, readonly atStart: Workspace) {
    this.#variables = configuredVariables(atStart);
    const gates = (...more: string[]): Gates =>
      new Gates([executable, "gate", "--wired", "user", "--warm", ...more], atStart.env);
    this.#gates = { guard: gates(), checks: gates("--checks"), after: gates() };
  }

  /** What the command would print, for a handler's input. It never throws. */
  async answer(input: Record<string, unknown>, isForChecks: boolean, wait: Wait): Promise<string> {
    let name = "PreToolUse";
    try {
      const payload = payloadFrom(input);
      const event = claude.decode(payload, this.atStart.cwd);
      name = event.name;
      if (!RESIDENT_EVENTS.includes(name)) throw new Error("the resident gate takes only the events of a tool call");
      const workspace = await findWorkspace(event.cwd, this.atStart.env, claude, event);
      const gates = this.#gates[isForChecks ? "checks" : isGuard(name) ? "guard" : "after"];
      const asked = gates.ask(JSON.stringify(payload), this.#outlookOn(workspace), wait);
      const isStale = !isGuard(name) && this.#hasNewVariables(workspace);
      const { stdout } = await asked;
      return isStale ? withNotice(stdout, STALE_VARIABLES) : stdout;
    } catch (error) {
      // The client would refuse the call on an error too, but it shows nobody the cause.
      const reason = `hookctl failed: ${(error as Error).message}. Ask the user to run \`hookctl doctor\`.`;
      return claude.encode(name, isGuard(name) ? { decision: "deny", reason } : { notices: [reason] }).stdout;
    }
  }

  #outlookOn({ env: _, cwd: __, realPaths, ...folders }: Workspace): string {
    const program = attempt(() => Deno.statSync(this.executable));
    return JSON.stringify([folders, [...realPaths], program?.ino, program?.mtime?.getTime()]);
  }

  #hasNewVariables(workspace: Workspace): boolean {
    if (performance.now() - this.#variablesRead < VARIABLES_MILLISECONDS) return false;
    this.#variablesRead = performance.now();
    const before = this.#variables;
    this.#variables = configuredVariables(workspace);
    return before !== this.#variables;
  }
}
