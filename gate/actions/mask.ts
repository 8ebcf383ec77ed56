import { type Found, type Hit, type HookEvent, masksOver, privateKeysIn, tokensIn } from "../../rules/mod.ts";
import type { Answer } from "../agents/agent.ts";
import { attempt } from "../system/files.ts";
import type { Call } from "./call.ts";

const MOST_NAMED = 5;

/** An edit whose old text holds a mask fails before any hook runs, so the way on is given with the mask. */
const ADVICE =
  "The real values are unchanged, so put no mask into a file or command. Refer to a secret by its variable or its file. " +
  "To edit a file that shows a mask, replace only text before or after the mask, and do not write the whole file. To " +
  "remove the secret itself, use `sed -i` with a pattern for the text around it.";

const FAILED = "hookctl could not fully check the output of this call for secrets.";

/** Each of two gates gives the same output, since the client takes only one's. Only one tells the agent. */
export function masked(hits: Hit[], call: Call): Answer {
  const answer = answerWith(hits.flatMap(({ rule, secrets = [] }) => rule.shadow ? [] : secrets), call.event);
  return answer.context && !call.isOwner ? { output: answer.output } : answer;
}

/** Hides what needs neither the rules nor the disk. Each such output may have shown a secret, so each gets a notice. */
export function maskedAfterFailure(event: HookEvent | undefined): Answer {
  const answer = event?.output && attempt(() => {
    const { text } = event.output!;
    return answerWith(tokensIn(text).concat(privateKeysIn(text)), event);
  });
  return { ...answer, notices: [FAILED], context: [...answer?.context ?? [], `${FAILED} Repeat none that it shows.`] };
}

function answerWith(secrets: Found[], { output }: HookEvent): Answer {
  if (!output || secrets.length === 0) return {};
  const masks = masksOver(output.text, secrets);
  const names = [...new Set(masks.map(({ name }) => name))];
  const named = names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? " and more" : "");
  return {
    output: output.edited(masks),
    context: [`[hookctl] Secrets in this output are masked (${named}). ${ADVICE}`],
  };
}
