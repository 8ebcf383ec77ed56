import { factsOf, folderOf, judgeAndRewrite } from "../rules/mod.ts";
import type { Call } from "./actions/call.ts";
import { eventNamedIn, parsePayload, readInput } from "./agents/claude/decode.ts";
import { type Answer, encode } from "./agents/claude/encode.ts";
import { unwired } from "./agents/claude/settings.ts";
import { LocalHost } from "./host/local-host.ts";
import { findWorkspace } from "./host/workspace.ts";
import { loadRules } from "./store/rule-files.ts";
import { attempt, writeAll } from "./system/files.ts";
import { keepWrites, narrow } from "./system/permissions.ts";

/**
 * The hook: reads one payload, answers, and returns the exit code. `--event` names the event should the payload be
 * unreadable, and `--wired` the settings file that started this gate. `library` is the folder of a built gate's parts.
 */
export async function gate(args: string[], library?: string): Promise<number> {
  // A missing file is an exception in Deno, and its stack trace, which nobody reads, takes longer than the look.
  Error.stackTraceLimit = 0;
  const option = (name: string): string | undefined => args.includes(name) ? args[args.indexOf(name) + 1] : undefined;
  let text = "";
  let name: string | undefined;
  let call: Call | undefined;
  let answer: Answer | undefined;
  try {
    const input = readInput();
    text = input.text;
    const event = parsePayload(input);
    name = event.hook_event_name;
    const facts = factsOf(name);
    if (!facts) return 0;
    const workspace = await findWorkspace(event.cwd);
    // Only the rules can say whether a rewrite needs a folder in the project. The rest is given up once they are read.
    const write = name === "PreToolUse" ? [workspace.state, workspace.project] : [workspace.state];
    narrow(workspace, { read: library ? [library] : [], write, shell: !facts.guard });
    call = { event, workspace, wiring: option("--wired") ?? "directly" };
    answer = await answerTo(call);
  } catch (error) {
    name ??= option("--event") ?? eventNamedIn(text) ?? "PreToolUse";
    answer = await import("./actions/failure.ts").then(
      ({ answerToFailure }) => answerToFailure(error, name!, call),
      () => factsOf(name!)?.guard ? { decision: "deny", reason: INCOMPLETE } : { notices: [INCOMPLETE] },
    );
  }
  if (!answer) return 0;
  const { stdout, stderr, code } = encode(name, answer);
  attempt(() => writeAll(Deno.stdout, stdout));
  attempt(() => writeAll(Deno.stderr, stderr));
  return code;
}

const INCOMPLETE = "hookctl failed: parts of the program are missing. Ask the user to install it again.";

/** Nothing for the usual call, on which there is nothing to say or do. That call loads no more code than this. */
async function answerTo(call: Call): Promise<Answer | undefined> {
  const { event, workspace } = call;
  const loaded = await loadRules(workspace);
  const { rules, ruleSet, problems, untrusted } = loaded;
  if (event.hook_event_name === "PreToolUse") {
    keepWrites(
      workspace,
      rules.filter(({ rewrite }) => rewrite).flatMap((rule) => folderOf(rule, workspace.project) ?? []),
    );
  }
  // The agent has had its extra turn, and may now stop.
  if (event.stop_hook_active === true && factsOf(event.hook_event_name)?.refusalMeans === "another turn") return;

  const host = new LocalHost(workspace, typeof event.transcript_path === "string" ? event.transcript_path : undefined);
  const verdict = await judgeAndRewrite(event, ruleSet, host);
  if (
    [verdict.hits, verdict.notes, problems, untrusted, unwired(rules, workspace)].every((list) => list.length === 0)
  ) {
    return;
  }
  return (await import("./actions/respond.ts")).respond(call, loaded, verdict, host);
}
