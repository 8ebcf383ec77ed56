import { GATE_COMMAND, type Handler, type Scope, type Workspace } from "../../../gate/mod.ts";
import { quoted } from "../../../lexer/mod.ts";
import { isGuard } from "../../../rules/mod.ts";

const GUARD_SECONDS = 10;
/** Above the longest timeout of a `run` rule, which hookctl enforces itself. */
const RUN_SECONDS = 3600;

const OWN_COMMAND = new RegExp(
  `${GATE_COMMAND.source} --event \\w+ --wired (?:user|project|local)(?: \\|\\| exit 2)?$`,
);

/** The shell expands it, so it is right on every machine. */
const PORTABLE_PATH = '"${CLAUDE_CONFIG_DIR:-$HOME/.claude}/hookctl/bin/hookctl"';
const MISSING = "This project uses hookctl, which is not installed here, so its rules are not enforced.";

export function executablePath({ userRules }: Workspace): string {
  return `${userRules}/bin/hookctl`;
}

/** The handler that starts the gate. It is a shell command, which every version of the client understands. */
export function handlerFor(event: string, scope: Scope, workspace: Workspace): Handler {
  const timeout = isGuard(event) ? GUARD_SECONDS : RUN_SECONDS;
  const gate = `gate --event ${event} --wired ${scope}`;
  if (scope === "project") {
    const notice = isGuard(event) || event === "SessionStart"
      ? `echo '${JSON.stringify({ systemMessage: MISSING })}'`
      : ":";
    const find = `hookctl=${PORTABLE_PATH}; [ -x "$hookctl" ] || hookctl=$(command -v hookctl)`;
    return { type: "command", command: `${find} || { ${notice}; exit 0; }; exec "$hookctl" ${gate}`, timeout };
  }
  const command = `${quoted(executablePath(workspace))} ${gate}`;
  if (!isGuard(event)) return { type: "command", command, timeout };
  // Exit code 2 refuses the call on a client that does not know `onFailure`.
  return { type: "command", command: `${command} || exit 2`, timeout, onFailure: "block" };
}

/** Whether `install` wrote this handler, on this machine or another. */
export function isOwnHandler({ command }: Handler): boolean {
  return typeof command === "string" && OWN_COMMAND.test(command);
}
