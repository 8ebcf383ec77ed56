import { displayed, type Effect, type Host, isFileEffect, resolvePath, shortPath } from "../../lexer/mod.ts";
import { redacted } from "../secrets/mod.ts";
import type { Hit } from "./judge.ts";

const LONGEST_EXCERPT = 200;

/** What the agent, or the user who is asked, is told of a hit: the rule, why and what to do, and what set it off. */
export function reasonOf({ rule, effects: [effect], loss, unanswered, change }: Hit, host: Host): string {
  const lines = [`[hookctl ${rule.id}] ${rule.deny ?? rule.ask ?? rule.context ?? change ?? ""}`.trimEnd()];
  if (effect) lines.push(`This call ${describe(effect, host)}.`);
  if (effect?.chain) lines.push(`Through: ${effect.chain.join(" → ")}`);
  if (loss) lines.push(`It would lose ${loss}.`);
  if (unanswered) lines.push("Git gave no answer, so the state of the repository is unknown.");
  const obstacle = unanswered && host.git.obstacle?.();
  if (obstacle) lines.push(`Cause: ${excerpt(obstacle)}`);
  return lines.map((line) => printable(redacted(line))).join("\n");
}

/** An effect as a short phrase, such as "deletes build recursively". It may hold secrets. */
export function describe(effect: Effect, host: Host): string {
  const place = effect.remote ? ` on ${excerpt(effect.remote)}` : "";
  if (effect.kind === "run") return `runs \`${excerpt(effect.words.map((word) => word.text).join(" "))}\`${place}`;
  if (effect.kind === "query") return `sends \`${excerpt(effect.statement)}\` to a database${place}`;
  if (effect.kind === "fetch") return `requests ${excerpt(effect.host)}${place}`;
  if (effect.kind === "git") return effect.by ? describe(effect.by, host) : "changes the repository";
  if (!isFileEffect(effect)) return `${VERBS[effect.how]} $${excerpt(effect.name)}${place}`;
  const { path, only, how, recursive, ifUnset } = effect;
  const selected = only ? resolvePath(path, only.glob ?? `**/${only.names?.[0].replace(/.*\//, "") ?? "*"}`) : path;
  const manner = (recursive ? " recursively" : "") + place + (ifUnset ? " if a variable in the path is unset" : "");
  return `${VERBS[how]} ${excerpt(shortPath(selected, host))}${manner}`;
}

const VERBS = {
  load: "reads",
  print: "prints",
  copy: "copies",
  upload: "uploads",
  stage: "stages",
  replace: "writes",
  append: "appends to",
  edit: "edits",
  create: "creates",
  attributes: "changes the attributes of",
  remove: "deletes",
  move: "moves",
};

/** The start of a text, without secrets. They are taken out first, since a cut one is no longer recognised. */
export function excerpt(text: string, length = LONGEST_EXCERPT): string {
  const safe = redacted(displayed(text.slice(0, length + 8192)));
  return safe.length > length ? `${safe.slice(0, length)}…` : safe;
}

/** The text with control and direction characters spelled out, so that a terminal shows them and obeys none. */
export function printable(text: string): string {
  return text.replace(
    /[^\t\n -~\xa0-\u2029\u202f-\u2065\u206a-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** "1 rule", "2,000 rules". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${String(count).replace(/\B(?=(?:\d{3})+$)/g, ",")} ${count === 1 ? one : many}`;
}
