import type { Block } from "../../project/prose/blocks.ts";
import { type Sentence, sentencesOf } from "../../project/prose/sentences.ts";
import { notedRules } from "./notes.ts";

/** A sentence that seems to tell the agent what to do. */
export interface Instruction {
  block: Block;
  sentence: Sentence;
  /** The block's other sentences. */
  before: Sentence[];
  after: Sentence[];
  /** It names a command, a path or a step of the work, so a rule may be able to hold it. */
  namesCall: boolean;
}

const DIRECTIVE = new RegExp(
  "\\b(?:always|never|must|do not|don't|should|shouldn't|forbidden|prohibited|banned|not allowed|required?|mandatory|" +
    "unless|only (?:when|after|if)|(?:before|after) (?:\\w+ing|every|each|any|you)|ask (?:\\w+ ){0,3}(?:before|first))\\b|" +
    "(?:^|: )(?:avoid|prefer|only|no|ensure|make sure|before|after|try not|use|keep|follow|include|prefix|sign)\\b|" +
    "\\b(?:run|use)\\b.{0,200}\\b(?:before|after|instead|rather than|not)\\b",
  "i",
);
/** A heading or introduction that makes an instruction of each item below it. */
const DIRECTIVE_LEAD =
  /\b(?:always|never|must|do not|don'?ts?|avoid|forbidden|prohibited|banned|not allowed|off[- ]limits|ask first|before|after|checklist)\b/i;
const CALL =
  /`|\b(?:commit(?:s|ting)?|push(?:ing)?|rebase|amend|branch(?:es)?|PRs?|pull requests?|deploy|publish|lock ?files?|generated|run(?:ning)?|tests (?:must )?pass)\b/i;
const NEIGHBOURS = 20;

export function instructionsOf(block: Block): Instruction[] {
  if (block.kind === "heading") return [];
  const sentences = sentencesOf(block.text);
  const isLed = block.isItem && DIRECTIVE_LEAD.test(block.leads.at(-1) ?? "");
  return sentences.flatMap((sentence, index) => {
    const { text } = sentence;
    if (!DIRECTIVE.test(text) && !(isLed && index === 0) && notedRules(text).length === 0) return [];
    const before = sentences.slice(Math.max(0, index - NEIGHBOURS), index);
    return {
      block,
      sentence,
      before,
      after: sentences.slice(index + 1, index + NEIGHBOURS),
      namesCall: CALL.test(text),
    };
  });
}
