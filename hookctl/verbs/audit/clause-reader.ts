import { readBan } from "./grammar/bans.ts";
import { readChecklist, readChore } from "./grammar/chores.ts";
import { underLead } from "./grammar/context.ts";
import { momentIn } from "./grammar/moments.ts";
import type { Intent, Referents } from "./intent.ts";
import type { Block } from "./prose/blocks.ts";
import { isReadable, type Stretch } from "./prose/sentences.ts";

/** A clause and what stands around it. */
export interface Place {
  block: Block;
  clause: Stretch;
  /** The next clause of the same sentence. */
  next?: Stretch;
  /** The label before it, or the heading or introduction above the item that it opens. */
  lead?: string;
  referents: Referents;
}

export interface Match {
  intent: Intent;
  words: Stretch;
  /** The lead is part of the instruction. */
  isLed?: boolean;
}

/** Reads a clause with the list that it introduces, with the next one, alone, or under its lead. */
export function readClause(place: Place): Match | undefined {
  if (!isReadable(place.clause.text)) return undefined;
  return readWithList(place) ?? readWithNext(place) ?? readAlone(place) ?? readUnderLead(place) ??
    readUnderMoment(place);
}

function read(text: string, referents: Referents): Intent | undefined {
  return readChore(text, referents) ?? readBan(text, referents);
}

/** "After editing, always run …", "Instead of X, use Y" and "Pushing: ask first" are each cut in two. */
function readWithNext({ block, clause, next, referents }: Place): Match | undefined {
  if (!next || !isReadable(next.text)) return undefined;
  const text = `${clause.text}, ${next.text}`;
  const isOneBan = /^(?:instead of|before) /i.test(text) ||
    /^(?:never|forbidden|(?:always )?ask(?: me)? first)$/i.test(next.text);
  const isApart = block.text[clause.end] === ";" || clause.text.includes("`") && readChore(clause.text, referents);
  const intent = (isApart ? undefined : readChore(text, referents)) ??
    (isOneBan ? readBan(text, { ...referents, paths: [] }) : undefined);
  if (!intent) return undefined;
  // A note for two cells, or up to a closing bracket, would break them.
  const whole = intent.whole && !/[|(]/.test(block.text.slice(clause.end, next.start));
  return { intent: { ...intent, whole }, words: { start: clause.start, end: next.end, text } };
}

function readAlone(place: Place): Match | undefined {
  const { block, clause, next } = place;
  // "Never edit:" speaks of what follows it.
  const opens = block.kind === "heading" || block.text[clause.end] === ":" && (next || block.introduces.length);
  const intent = opens && underLead(clause.text, "") ? undefined : read(clause.text, place.referents);
  return intent && { intent, words: clause };
}

function readUnderLead(place: Place): Match | undefined {
  const { block, clause, lead } = place;
  const text = lead && isReadable(lead) ? underLead(lead, clause.text) : undefined;
  const intent = text ? read(text, { ...place.referents, paths: [] }) : undefined;
  if (!intent) return undefined;
  // A label in the same line has to stay, and would not fit a note.
  return { intent: { ...intent, whole: intent.whole && lead === block.leads.at(-1) }, words: clause, isLed: true };
}

/** "Run `make test`" as a paragraph under the heading "Before you finish". */
function readUnderMoment({ block, clause, referents }: Place): Match | undefined {
  const lead = block.leads.at(-1) ?? "";
  if (block.isItem || block.kind !== "paragraph" || clause.start || !isReadable(lead) || !momentIn(lead)) {
    return undefined;
  }
  const text = `${lead.replace(/:$/, "")}, ${clause.text}`;
  const intent = readChecklist(text, itemsAfter(block), referents) ?? readChore(text, referents);
  return intent && { intent: { ...intent, whole: false }, words: clause, isLed: true };
}

/** "Before finishing, run:" and then a list or a code block of commands. */
function readWithList({ block, clause, referents }: Place): Match | undefined {
  const rest = block.text.slice(clause.end);
  const pointsOn = rest.endsWith(":") && !rest.includes("`");
  if (!block.introduces.length || /\w/.test(rest) && !pointsOn) return undefined;
  const opening = `${clause.text}${rest}`.replace(/\s+/g, " ").replace(/[.:]$/, "").replace(/[.;] /g, ", ");
  // A clause that names its own commands needs no list, but after a colon the list says what "the tests" are.
  if (!isReadable(opening) || readChore(clause.text, pointsOn ? { paths: [], usual: {} } : referents)) return undefined;
  const intent = readChecklist(opening, itemsAfter(block), referents);
  return intent && { intent, words: { ...clause, end: pointsOn ? block.text.length - 1 : clause.end } };
}

function itemsAfter({ introduces }: Block): string[] {
  return introduces.length > 12 ? [] : introduces.filter(isReadable).map((item) => item.replace(/\s+/g, " "));
}
