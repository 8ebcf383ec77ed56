import { draftBan } from "./drafts/bans.ts";
import { draftChore } from "./drafts/chores.ts";
import type { Draft, DraftContext } from "./drafts/draft.ts";
import { usualIn } from "./grammar/usual.ts";
import { instructionsOf } from "./instructions.ts";
import { notedRules } from "./notes.ts";
import type { Block, Document } from "./prose/blocks.ts";
import { codesIn, unseal } from "./prose/code-spans.ts";
import type { Stretch } from "./prose/sentences.ts";

/** The drafts for one clause. */
export interface Proposal {
  words: Stretch;
  drafts: Draft[];
  /** The drafts hold all that the clause says, so that a note can take its place. */
  whole: boolean;
}

/** An instruction, with its rules or the reason that it has none. With neither, it is left to the agent's judgment. */
export interface Finding {
  block: Block;
  /** Where it starts in the file. */
  offset: number;
  text: string;
  proposals: Proposal[];
  doubt?: string;
  /** The rules that it names, if it is a note. */
  noted: string[];
}

/** Finds the instructions of one file, and drafts their rules. */
export function findingsIn({ blocks, samples }: Document, context: DraftContext): Finding[] {
  const usual = usualIn([...samples, ...blocks.flatMap((block) => codesIn(block.text))], context.testCommand);

  return blocks.flatMap((block) =>
    instructionsOf(block, usual).map(({ sentence, passage, matches, doubt }) => {
      const proposals = matches.map(({ intent, words }) => {
        const drafts = intent.kind === "ban" ? draftBan(intent, passage, context) : [draftChore(intent, context)];
        const held = drafts.filter((draft) => draft !== undefined);
        return { words, drafts: held, whole: intent.whole && held.length === drafts.length };
      }).filter((proposal) => proposal.drafts.length);
      if (matches.length && !proposals.length) doubt = whyNoRule(context);
      const offset = block.origins[sentence.start].start;
      return { block, offset, text: unseal(sentence.text), proposals, doubt, noted: notedRules(sentence.text) };
    })
  );
}

function whyNoRule({ reach }: DraftContext): string {
  if (reach.isPartial) return "its file holds for only part of the project, and a rule on commands holds for all";
  return reach.layer === "user"
    ? "a rule for it would not fit every project"
    : "a rule cannot spell its path or command";
}
