import { type Match, readClause } from "./clause-reader.ts";
import { allowsOnRequest } from "./grammar/bans.ts";
import {
  goesOnAbout,
  limitsWhatFollows,
  makesException,
  setsCondition,
  setsScene,
  underLead,
} from "./grammar/context.ts";
import { doubtAbout, isDirective } from "./grammar/directives.ts";
import { labelLimits, narrows, speaksOfScope } from "./grammar/limits.ts";
import { momentIn } from "./grammar/moments.ts";
import { pathIn } from "./grammar/paths.ts";
import { commandOpening, fileBefore, subjectOf } from "./grammar/subjects.ts";
import type { Usual } from "./grammar/usual.ts";
import { notedRules } from "./notes.ts";
import type { Block } from "./prose/blocks.ts";
import { codesIn, seal } from "./prose/code-spans.ts";
import { isReadable, type Sentence, sentencesOf } from "./prose/sentences.ts";

/** A sentence that tells the agent what to do. */
export interface Instruction {
  block: Block;
  sentence: Sentence;
  /** It and the sentences next to it, which is where authors give the reason and the alternative. */
  passage: string;
  matches: Match[];
  /** Why it has no match, although it may be mechanical. */
  doubt?: string;
}

interface Neighbourhood {
  block: Block;
  sentence: Sentence;
  before?: Sentence;
  after?: Sentence;
  /** The paths that the sentences before it are about. */
  subject?: string[];
}

const NEGATIVE = /\b(?:never|not|don't)\b/i;

/** The instructions in a block. */
export function instructionsOf(block: Block, usual: Usual): Instruction[] {
  const sentences = sentencesOf(block.text);
  let subject: string[] | undefined;
  return sentences.flatMap((sentence, index) => {
    const near = { block, sentence, before: sentences[index - 1], after: sentences[index + 1], subject };
    // A subject lasts until a sentence names another path.
    subject = subjectOf(sentence.clauses[0].text) ??
      (codesIn(sentence.text).some((code) => pathIn(seal(code))) ? undefined : subject);
    const { matches, doubt } = readSentence(near, usual);
    if (!matches.length && !doubt && !instructs(near)) return [];
    const passage = block.text.slice(
      (near.before ?? sentence).start,
      (sentences[index + 2] ?? near.after ?? sentence).end,
    );
    return [{
      block,
      sentence,
      passage,
      matches,
      doubt: matches.length ? undefined : doubt ?? doubtAbout(sentence.text),
    }];
  });
}

function instructs({ block, sentence, before, after }: Neighbourhood): boolean {
  const isLead = (text: string): boolean => isReadable(text) && underLead(text, "") !== undefined;
  if (block.kind === "heading" || !after && block.introduces.length && isLead(sentence.text)) return false;
  const lead = block.isItem && !before ? block.leads.at(-1) ?? "" : "";
  return isDirective(sentence.text) || notedRules(sentence.text).length > 0 || isLead(lead) ||
    /^\W*always(?: do)?\W*$/i.test(lead);
}

function readSentence(near: Neighbourhood, usual: Usual): Pick<Instruction, "matches" | "doubt"> {
  const { block, sentence: { clauses }, before, after } = near;
  const matches: Match[] = [];
  let doubt: string | undefined;
  let subject = near.subject;
  let readUpTo = 0;
  for (const [index, clause] of clauses.slice(0, 40).entries()) {
    if (clause.end <= readUpTo) continue;
    const lead = index ? clauses[index - 1].text : block.isItem && !before ? block.leads.at(-1) : undefined;
    const paths = fileBefore(block.text.slice((before ?? near.sentence).start, clause.start), clause.text) ?? subject ??
      [];
    const command = commandOpening((index ? near.sentence : before)?.text ?? "");
    const match = readClause({ block, clause, next: clauses[index + 1], lead, referents: { paths, command, usual } });
    subject = subjectOf(clause.text) ?? subject;
    if (!match) continue;
    readUpTo = match.words.end;
    const sequel = after && goesOnAbout(after.text, match.words.text) ? after.clauses : [];
    const later = [...clauses, ...sequel].filter((each) => each.start >= readUpTo).map((each) => each.text);
    if (mayLackObject(match, block)) doubt = "it does not say which commits or pushes it means";
    else if (mayNotMeanGit(match, block)) doubt = "it may not be about git";
    else if (isLimited(match, near, match.isLed ? lead : undefined)) {
      doubt = "it holds only in the situation named before it";
    } else if (match.intent.kind === "ban" && later.some(liftsOnRequest)) {
      matches.push({ ...match, intent: { ...match.intent, action: "ask" } });
    } else if (hasException(match, later) || isQualified(match, near)) doubt = "the text around it makes an exception";
    else matches.push(match);
  }
  return { matches, doubt };
}

/** "Keep a copy (never commit)" and "no direct pushes" are no bans on all commits or pushes. */
function mayLackObject({ intent, words }: Match, block: Block): boolean {
  const isDirect = intent.kind === "ban" && /\bdirect/i.test(words.text) &&
    intent.targets.some((target) => target.kind === "operation" && /^(?:commit|push)$/.test(target.operation.name));
  const bansAll = intent.kind === "ban" && intent.action === "deny" &&
    intent.targets.some((target) => target.kind === "operation" && target.operation.name === "commit");
  return isDirect ||
    bansAll && /[`(]|\b(?:secret|key|token|credential|file|ignored|local)/i.test(block.text.slice(0, words.start));
}

/** After other words, a lone "never reset" or "no push" takes its meaning from them. */
function mayNotMeanGit({ intent, words }: Match, block: Block): boolean {
  return words.start > 0 && intent.kind === "ban" && intent.targets.every(({ kind }) => kind === "operation") &&
    /^(?:never|no|do not|don't) (?:reset|merge[sd]?|push|commit)$/i.test(words.text) &&
    !/\b(?:git|branch|user|PR|pull request|remote|ask|approv)/i.test([...block.leads, block.text].join(" "));
}

/** The next remark, the next sentence or an item below says when the instruction holds. */
function isQualified({ intent, words }: Match, { block, sentence, after }: Neighbourhood): boolean {
  const later = sentence.clauses.filter((clause) => clause.start >= words.end).map((clause) => clause.text);
  const below = after ? [] : block.introduces;
  const remarks = [...later.slice(0, 1), ...intent.kind === "ban" && !later.length ? below.slice(0, 1) : []];
  return remarks.filter(isReadable).some(narrows) || [...later, after?.text ?? "", ...below].some(speaksOfScope);
}

function liftsOnRequest(clause: string): boolean {
  return isReadable(clause) && !NEGATIVE.test(clause) && allowsOnRequest(clause);
}

function hasException({ words }: Match, later: string[]): boolean {
  const asides = words.text.match(/(?<=\()[^()]*(?=\))/g) ?? [];
  // The exception in another "never" belongs to that one.
  return [...asides, ...later].some((clause) => !/^(?:never|do not|don't)\b/i.test(clause) && makesException(clause));
}

function isLimited({ intent, words }: Match, { block, sentence, before }: Neighbourhood, ownLead?: string): boolean {
  const earlier = sentence.clauses.filter((clause) => clause.end <= words.start).map((clause) => clause.text);
  const labels = earlier.filter((text) => text.split(" ").length < 5);
  // A chore brings its own moment, and what is generated is so in any situation.
  const standsAlone = intent.kind === "chore" || intent.byHand && intent.targets.every(({ kind }) => kind === "path");
  // "Before you finish" above a chore only repeats its moment.
  const counts = (text: string): boolean =>
    text !== ownLead && text !== block.title && !(intent.kind === "chore" && momentIn(text)?.paths.length === 0);
  return [...block.leads, ...labels].filter(counts).some(limitsWhatFollows) ||
    block.leads.filter(counts).filter(isReadable).some((lead) => labelLimits(lead, intent, false)) ||
    labels.filter(counts).some((label) => labelLimits(label, intent, true)) ||
    earlier.filter(counts).some(setsCondition) || !standsAlone && setsScene(before?.text ?? "");
}
