import type { Span } from "../../../lexer/mod.ts";
import type { Finding, Proposal } from "./findings.ts";
import type { Block } from "./prose/blocks.ts";
import { CODE, codesIn } from "./prose/code-spans.ts";

interface Change extends Span {
  text: string;
}

const NOTED_RULE = new RegExp(`\\(rule ${CODE}\\)`, "g");

/** The ids of the rules that a note names. */
export function notedRules(sealed: string): string[] {
  return sealed.includes("hookctl ") ? (sealed.match(NOTED_RULE) ?? []).flatMap(codesIn) : [];
}

/** Replaces each clause that rules fully enforce with a note. The explanation and the alternative stay. */
export function withNotes(source: string, findings: Finding[]): string {
  const changes = [...Map.groupBy(findings, (finding) => finding.block)].flatMap(([block, inBlock]) => {
    const proposals = inBlock.flatMap((finding) => finding.proposals);
    const notes = proposals.flatMap((proposal) => noteFor(proposal, block, source) ?? []);
    const isOneInstruction = inBlock.length === 1 && proposals.length === 1 && notes.length === 1;
    return isOneInstruction ? [...notes, ...unwrap(block, notes[0], source)] : notes;
  }).sort((a, b) => a.start - b.start);
  return changes.map(({ start, text }, index) => source.slice(changes[index - 1]?.end ?? 0, start) + text).join("") +
    source.slice(changes.at(-1)?.end ?? 0);
}

function noteFor({ words, drafts, whole }: Proposal, block: Block, source: string): Change | undefined {
  const start = block.origins[words.start].start;
  const end = block.origins[words.end - 1].end;
  // A heading is a link target, and a link or comment inside the clause would be lost.
  const touchesLink = /\]\s?[([]|<!--/.test(source.slice(start, end + 2));
  if (!whole || block.kind === "heading" || touchesLink) return undefined;
  const isInside = (span: Span): boolean => span.start >= start && span.end <= end;
  const delimiters = (side: 0 | 1): string =>
    block.emphases.filter((pair) => isInside(pair[side]) && !isInside(pair[1 - side]))
      .map((pair) => source.slice(pair[side].start, pair[side].end)).join("");
  const note = drafts.map(({ rule, summary }) => `${summary} (rule \`${rule.id}\`)`).join(" and ");
  return { start, end, text: `${delimiters(0)}hookctl ${note}${delimiters(1)}` };
}

/** Joins the lines of a paragraph that holds nothing but the note and its explanation. */
function unwrap(block: Block, note: Change, source: string): Change[] {
  const breaks = block.origins.filter(({ start, end }, index) =>
    block.text[index] === "\n" && /[\r\n]/.test(source[start]) && (end <= note.start || start >= note.end)
  );
  // Lines that each end a sentence, or start with a capital, may be separate remarks.
  const isOneThought = (block.text.match(/[.!?](?=\s|$)/g)?.length ?? 0) <= 3 && !/[^.!?]\n[^a-z`(]/.test(block.text);
  return isOneThought ? breaks.map((span) => ({ ...span, text: " " })) : [];
}
