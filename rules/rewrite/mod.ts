import type { Host } from "../../lexer/mod.ts";
import type { HookEvent } from "../language/events.ts";
import { decisionOf, type Hit, judge, type Verdict, withHostAnswers } from "../verdict/judge.ts";
import type { RuleSet } from "../verdict/rule-set.ts";
import type { Scratch } from "./into.ts";

export interface Rewritten extends Verdict {
  /** The whole input after all rewrites, if there were any. */
  updatedInput?: Record<string, unknown>;
  /** What the agent is told of them. */
  notes: string[];
  /** The files that `into` rules keep copies of. */
  scratch: Scratch[];
}

/**
 * Judges an event, then lets each rewrite rule change it, once, and judges the result. What stops the call in any of
 * its forms stops it. A rewrite rule has a hit only if it has something to do.
 */
export async function judgeAndRewrite(event: HookEvent, ruleSet: RuleSet, host: Host): Promise<Rewritten> {
  let verdict = await judge(event, ruleSet, host);
  const hits = verdict.hits.filter(({ action }) => action !== "rewrite");
  const result: Rewritten = { ...verdict, hits, notes: [], scratch: [] };
  if (event.name !== "PreToolUse") return result;

  for (const rule of ruleSet.on("PreToolUse").rewrites) {
    const hit = verdict.hits.find((each) => each.rule === rule);
    if (!hit) continue;
    const { changeBy } = await import("./change.ts");
    const { change, note, scratch, refusal } = await withHostAnswers(host, () => changeBy(hit, event, verdict, host));
    const { effects } = hit;
    // Spans hold only for the call as it came.
    const own = result.updatedInput ? withoutSpans : (hit: Hit): Hit => hit;
    if (refusal) hits.unshift(own({ rule: { ...rule, deny: refusal }, action: "deny", effects }));
    if (change || scratch) hits.push(own({ rule, action: "rewrite", effects, change: note }));
    if (rule.shadow) continue;
    if (scratch) result.scratch.push(scratch);
    if (!change) continue;
    result.notes.push(`[hookctl ${rule.id}] ${note}`);
    event = event.rewritten(change);
    result.updatedInput = event.input;
    verdict = await judge(event, ruleSet, host);
    const isNew = ({ rule, action }: Hit): boolean => !hits.some((hit) => hit.rule === rule && hit.action === action);
    hits.unshift(...verdict.hits.filter((hit) => hit.action !== "rewrite" && isNew(hit)).map(withoutSpans));
  }
  result.decision = decisionOf(hits);
  return result;
}

function withoutSpans(hit: Hit): Hit {
  return { ...hit, effects: hit.effects.map((effect) => ({ ...effect, span: undefined })) };
}
