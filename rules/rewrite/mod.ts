import { commandOf, type Host, isInside } from "../../lexer/mod.ts";
import type { HookEvent } from "../language/events.ts";
import type { Rule } from "../language/rule.ts";
import { type Hit, judge, type Verdict, withHostAnswers } from "../verdict/judge.ts";
import type { RuleSet } from "../verdict/rule-set.ts";
import type { Scratch } from "./change.ts";
import { scratchFolderOf } from "./folder.ts";

export interface Rewritten extends Verdict {
  /** The whole input after all rewrites, if there were any. */
  updatedInput?: Record<string, unknown>;
  /** What the agent is told of them. */
  notes: string[];
  scratch: Scratch[];
}

/**
 * Judges an event, then lets each rewrite rule change it, once, and judges the result. What stops the call in any of
 * its forms stops it. A rewrite rule has a hit only if it changes something.
 */
export async function judgeAndRewrite(event: HookEvent, ruleSet: RuleSet, host: Host): Promise<Rewritten> {
  let verdict = await judge(event, ruleSet, host);
  const hits = verdict.hits.filter(({ action }) => action !== "rewrite");
  const result: Rewritten = { ...verdict, hits, notes: [], scratch: [] };
  if (event.name !== "PreToolUse") return result;

  for (const rule of ruleSet.on("PreToolUse").rewrites) {
    if (!(verdict.hits.some((hit) => hit.rule === rule) || mayUseScratchCopy(rule, event, host))) continue;
    const { changeBy } = await import("./change.ts");
    const { change, note, scratch, refusal } = await withHostAnswers(host, () => changeBy(rule, event, verdict, host));
    const effects = verdict.hits.find((hit) => hit.rule === rule)?.effects ?? [];
    // Spans hold only for the call as it came.
    const own = result.updatedInput ? withoutSpans : (hit: Hit): Hit => hit;
    if (refusal) hits.unshift(own({ rule: { ...rule, deny: refusal }, action: "deny", effects }));
    if (change) hits.push(own({ rule, action: "rewrite", effects, change: note }));
    if (rule.shadow) continue;
    if (note) result.notes.push(`[hookctl ${rule.id}] ${note}`);
    if (!change) continue;
    if (scratch) result.scratch.push(scratch);
    event = event.rewritten(change);
    result.updatedInput = event.input;
    verdict = await judge(event, ruleSet, host);
    const isNew = ({ rule, action }: Hit): boolean => !hits.some((hit) => hit.rule === rule && hit.action === action);
    hits.unshift(...verdict.hits.filter((hit) => hit.action !== "rewrite" && isNew(hit)).map(withoutSpans));
  }
  const stops = (action: string): boolean => hits.some((hit) => hit.action === action && !hit.rule.shadow);
  result.decision = stops("deny") ? "deny" : stops("ask") ? "ask" : undefined;
  return result;
}

/**
 * Whether the command may use a file that an earlier call put into the rule's folder. No effect need show that, since
 * any word of an unknown program may be a path. This quick test spares most calls the full one.
 */
function mayUseScratchCopy(rule: Rule, { call, cwd }: HookEvent, host: Host): boolean {
  const command = commandOf(call);
  const folder = scratchFolderOf(rule, host.project);
  if (!folder || command === undefined) return false;
  return host.list(folder)?.some(({ name }) => command.includes(`/${name}`) || !isInside(cwd, host.project)) ?? false;
}

function withoutSpans(hit: Hit): Hit {
  return { ...hit, effects: hit.effects.map((effect) => ({ ...effect, span: undefined })) };
}
