import type { Host } from "../../lexer/mod.ts";
import type { CallChange, HookEvent } from "../language/events.ts";
import type { ActiveRule } from "../language/rule.ts";
import type { Verdict } from "../verdict/judge.ts";
import { excerpt } from "../verdict/reason.ts";
import { insertedWords, withWords } from "./commands.ts";
import { scratchFolderOf } from "./folder.ts";
import { redirect } from "./into.ts";
import { Twins } from "./twins.ts";

/** A git-ignored folder that a rewritten call uses, and the folders in it that must exist first. */
export interface Scratch {
  folder: string;
  needed: string[];
}

/** What one rule makes of a call. */
export interface Outcome {
  change?: CallChange;
  /** For the agent. */
  note?: string;
  scratch?: Scratch;
  /** The rule applies, but the call is not written so that it can be changed. */
  refusal?: string;
}

export function changeBy(rule: ActiveRule, event: HookEvent, { effects, hits }: Verdict, host: Host): Outcome {
  const { program, prefix, input: wanted } = rule.rewrite!;
  const { call, input = {} } = event;
  const folder = scratchFolderOf(rule, host.project);
  if (folder) return redirect(new Twins(rule, folder, { event, effects, host }));
  const hit = hits.find((each) => each.rule === rule);
  if (!hit) return {};
  if (wanted) {
    const differs = Object.entries(wanted).some(([field, value]) => input[field] !== value);
    return differs
      ? { change: { input: wanted }, note: `The input was given ${excerpt(JSON.stringify(wanted))}.` }
      : {};
  }

  const inserted = program ?? prefix;
  if (call?.kind !== "shell" || inserted === undefined) return {};
  const { command } = call;
  const text = withWords(command, hit.effects, insertedWords(inserted, host), program !== undefined);
  if (text === undefined) {
    return { refusal: `Write \`${inserted}\` ${program ? "in place of the program" : "in front of the command"}.` };
  }
  return text === command
    ? {}
    : { change: { command: text }, note: `The command was changed to: ${excerpt(text, 600)}` };
}
