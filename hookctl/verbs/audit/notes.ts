import { spliced } from "../../../rules/mod.ts";
import { CODE, codesIn } from "../../project/prose/code-spans.ts";
import { sentencesOf } from "../../project/prose/sentences.ts";
import type { Source } from "../../project/sources.ts";

/** Older notes are "(enforced by hookctl: `id`)" and, from version 0.1, "hookctl blocks … (rule `id`)". */
const NOTE = new RegExp(`\\((?:see hookctl rules?|enforced by hookctl:|rule) ${CODE}(?:, ${CODE})*\\)`, "g");

/** The ids of the rules that the notes in a sentence name. */
export function notedRules(sealed: string): string[] {
  return sealed.includes("hookctl") ? (sealed.match(NOTE) ?? []).flatMap(codesIn) : [];
}

/**
 * The file with a note on each instruction, naming its rules. No word is taken out, since people and other agents read
 * the file too. The note promises nothing: a rule may hold only a part of the instruction, or wait for trust.
 */
export function withNotes(source: Source, rules: { id: string; offset: number }[]): string {
  const idsByPlace = new Map<number, Set<string>>();
  for (const { id, offset } of rules) {
    const place = placeOfNote(source, offset, id);
    if (place !== undefined) idsByPlace.set(place, (idsByPlace.get(place) ?? new Set<string>()).add(id));
  }
  const splices = [...idsByPlace].sort(([a], [b]) => a - b).map(([place, ids]) => ({
    start: place,
    end: place,
    text: ` (see hookctl ${ids.size > 1 ? "rules" : "rule"} ${[...ids].map((id) => `\`${id}\``).join(", ")})`,
  }));
  return spliced(source.text, splices);
}

/** The end of the sentence at an offset. A code sample takes no note, nor does a heading, which is a link target. */
function placeOfNote({ text, document }: Source, offset: number, id: string): number | undefined {
  const block = document.blocks.find(({ origins }) => origins[0]?.start <= offset && offset < origins.at(-1)!.end);
  if (!block || block.kind === "heading") return undefined;
  const sentence = sentencesOf(block.text).find(({ end }) => offset < block.origins[end - 1].end);
  if (!sentence || notedRules(sentence.text).includes(id)) return undefined;
  const { end } = block.origins[sentence.end - 1];
  if (text.startsWith("etc.", end - 3)) return end + 1;
  // The note goes after the link or the emphasis that the sentence ends in.
  return end +
    /^(?:[*_~]|\]\((?:[^()\n]|\([^()\n]*\))*\)|\](?:\[[^\]\n]*\])?)*/.exec(text.slice(end, end + 2000))![0].length;
}
