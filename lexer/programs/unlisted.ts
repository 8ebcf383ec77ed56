import type { Run } from "../effects/effect.ts";
import { lazy } from "../runtime/lazy.ts";
import type { Invocation, Program } from "./program.ts";
import { STRONG_VERBS, WEAK_VERBS } from "./shared/destroying-verbs.ts";
import { looksLikeStatement } from "./shared/statement-shapes.ts";

const commands = lazy(() => import("../destroys/commands.ts"));

const VERB = new RegExp(`(?<![a-z])(?:${`${STRONG_VERBS} ${WEAK_VERBS}`.replaceAll(" ", "|")})(?![a-z])`, "i");

/** A quick test, which keeps the reading of a command's words off the usual path. */
function mayDestroy({ program, words, stdin }: Run): boolean {
  const isTelling = (text: string): boolean =>
    /[\s(/]/.test(text)
      ? looksLikeStatement(text.replace(/^--[\w-]+=/, ""))
      : VERB.test(text.replace(/(?<=[a-z])(?=[A-Z])/g, " "));
  return isTelling(program) || words.some(({ text }) => isTelling(text)) || stdin.file !== undefined ||
    (stdin.text.length > 1 && looksLikeStatement(stdin.text));
}

/** Reports what a command says that it destroys, and the database statements in it. */
export function readWords(call: Invocation, startsWithGroup = false): void {
  if (mayDestroy(call.run)) commands().reportWords(call, startsWithGroup);
}

/**
 * A vendor's program, of which a table lists only a little. The rest is read like a program with no table. With
 * `startsWithGroup`, its first operand is never a verb: `gcloud run`, `aws logs`.
 */
export function service(program: Program, { startsWithGroup = false } = {}): Program {
  return { makesUnknownPaths: true, does: (call) => readWords(call, startsWithGroup), ...program };
}
