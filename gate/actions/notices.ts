import { shortPath } from "../../lexer/mod.ts";
import { eventsOf, excerpt, printable } from "../../rules/mod.ts";
import type { Answer } from "../agents/agent.ts";
import { claim } from "../store/once.ts";
import type { LoadedRules } from "../store/rule-files.ts";
import type { Call } from "./call.ts";

const MOST_PROBLEMS_SHOWN = 3;

/** What user and agent must be told of the rule files themselves. */
export function noticesOn(
  loaded: LoadedRules,
  unwired: string[],
  { event, facts, workspace }: Call,
  isStopped: boolean,
): Required<Pick<Answer, "notices" | "context">> {
  const { problems, broken, untrusted, waiting } = loaded;
  const notices = problems.slice(0, MOST_PROBLEMS_SHOWN).map((problem) => `hookctl: ${excerpt(problem, 600)}`);
  if (problems.length > MOST_PROBLEMS_SHOWN) notices.push("hookctl: `hookctl doctor` lists more problems.");
  for (const { path, hasLastValid } of broken) {
    const standIn = hasLastValid ? "Its last valid version stays in force." : "Only its sound rules are in force.";
    notices.push(`hookctl: ${shortPath(path, workspace)} is broken. ${standIn}`);
  }
  // Context on Stop would force another turn.
  const tellsAgent = broken.some(({ hasLastValid }) => !hasLastValid) &&
    facts.refusal !== "another turn";
  const context = tellsAgent ? [printable(`${notices.join("\n")}\nTell the user.`)] : [];

  const isFirstInSession = (subject: string): boolean =>
    claim(`${event.session} ${subject}`, String(Math.random()), workspace);
  // Once a session, and again whenever trust might have changed the outcome.
  const mayMatter = isStopped ||
    waiting.some((rule) => rule.run !== undefined && eventsOf(rule).includes(event.name));
  if (untrusted.length > 0 && (isFirstInSession(untrusted.join()) || mayMatter)) {
    const files = untrusted.map((path) => shortPath(path, workspace)).join(", ");
    notices.push(`hookctl: commands, rewrites and overrides in ${files} wait until you run \`hookctl trust\`.`);
  }
  const lacks = unwired.join("; ");
  if (lacks && isFirstInSession(lacks)) {
    notices.push(`hookctl: some rules are not wired: ${excerpt(lacks, 600)}. Run \`hookctl install\` again.`);
  }
  return { notices: notices.map(printable), context };
}
