import { draftBan } from "./drafts/bans.ts";
import { draftChore } from "./drafts/chores.ts";
import type { Draft, Setting } from "./drafts/draft.ts";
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

/** An instruction, with its rules or the reason that it has none. Without either, it needs judgment. */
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

/** Sorts the instructions of one file. */
export function findingsIn({ blocks, samples }: Document, setting: Setting): Finding[] {
  const usual = usualIn([...samples, ...blocks.flatMap((block) => codesIn(block.text))], setting.testCommand);

  return blocks.flatMap((block) =>
    instructionsOf(block, usual).map(({ sentence, passage, matches, doubt }) => {
      const proposals = matches.map(({ intent, words }) => {
        const drafts = intent.kind === "ban" ? draftBan(intent, passage, setting) : [draftChore(intent, setting)];
        const held = drafts.filter((draft) => draft !== undefined);
        return { words, drafts: held, whole: intent.whole && held.length === drafts.length };
      }).filter((proposal) => proposal.drafts.length);
      if (matches.length && !proposals.length) doubt = whyUnheld(setting);
      const offset = block.origins[sentence.start].start;
      return { block, offset, text: unseal(sentence.text), proposals, doubt, noted: notedRules(sentence.text) };
    })
  );
}

function whyUnheld({ reach }: Setting): string {
  if (reach.isPartial) return "its file holds for only part of the project, and a rule on commands holds for all";
  return reach.layer === "user"
    ? "a rule for it would not fit every project"
    : "a rule cannot spell its path or command";
}
