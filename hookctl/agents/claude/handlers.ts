import { GATE_COMMAND, type Handler, type Scope, type Workspace } from "../../../gate/mod.ts";
import { quoted } from "../../../lexer/mod.ts";
import { isGuard } from "../../../rules/mod.ts";

export const GUARD_SECONDS = 10;
/** Above the longest timeout of a `run` rule, which hookctl enforces itself. */
export const RUN_SECONDS = 3600;

const OWN_COMMAND = new RegExp(
  `${GATE_COMMAND.source} --event \\w+ --wired (?:user|project|local)(?: --checks)?(?: \\|\\| exit 2)?$`,
);

/** The shell expands it, so it is right on every machine. */
const PORTABLE_PATH = '"${CLAUDE_CONFIG_DIR:-${HOME:-$(eval echo ~$(id -un))}/.claude}/hookctl/bin/hookctl"';
/** Fails only if there is no hookctl at all. A broken one is found, and so refuses calls. */
const FIND = `hookctl=${PORTABLE_PATH}; [ -e "$hookctl" ] || [ -L "$hookctl" ] || hookctl=$(command -v hookctl)`;

const MISSING = "This project uses hookctl, which is not installed here, so its rules are not enforced. " +
  "To install it, run `npx -y deno@2.9.6 task setup` in a checkout of hookctl.";
/** For SessionStart, which a compaction fires again in the same session. */
const NOTICE = `grep -q '"source": *"compact"' || echo '${JSON.stringify({ systemMessage: MISSING })}'`;

export function executablePath({ userRules }: Workspace): string {
  return `${userRules}/bin/hookctl`;
}

/**
 * The handler that starts the gate. It is a shell command, which every version of the client understands. The commands
 * before a call have a handler of their own, so that the guard keeps its short timeout.
 */
export function handlerFor(event: string, scope: Scope, workspace: Workspace, isForChecks = false): Handler {
  const gate = `gate --event ${event} --wired ${scope}${isForChecks ? " --checks" : ""}`;
  const command = scope === "project" ? portable(event, gate) : `${quoted(executablePath(workspace))} ${gate}`;
  if (!isGuard(event)) return { type: "command", command, timeout: RUN_SECONDS };
  // Exit code 2 refuses the call on a client that does not know `onFailure`.
  return {
    type: "command",
    command: `${command} || exit 2`,
    timeout: isForChecks ? RUN_SECONDS : GUARD_SECONDS,
    onFailure: "block",
  };
}

/** A command for a file that is committed. A teammate without hookctl can still work: it then prints `pass`. */
export function portable(event: string, gate: string, pass?: string): string {
  const ifMissing = event === "SessionStart" ? NOTICE : `cat >/dev/null${pass ? `; echo ${quoted(pass)}` : ""}`;
  // The shell would run an empty file as a script that succeeds.
  const start = isGuard(event) ? '[ -s "$hookctl" ] &&' : "exec";
  return `${FIND} || { ${ifMissing}; exit 0; }; ${start} "$hookctl" ${gate}`;
}

/** Whether `install` wrote this handler, on this machine or another. */
export function isOwnHandler({ command }: Handler): boolean {
  return typeof command === "string" && OWN_COMMAND.test(command);
}
