import type { Instruction } from "../instructions.ts";

/** Words that tie what follows them to a situation or a role. */
const SITUATION =
  /\b(?:if|when|whenever|while|during|unless|until|except|once|after|before|otherwise|only|examples?|samples?|mode|phase|steps?|stage|roles?|review\w*|sub-?agents?|orchestrator|workers?|production|prod|staging|windows|macos|linux|sandbox\w*|cloud|ci|temporar\w+|deprecated|optional|troubleshoot\w*|debug\w*|hotfix\w*|releas\w+|backport\w*|migrat\w+|upgrad\w+|translat\w+|conflicts?|worktrees?|for \w+ing|(?:add|creat|writ|fix|updat|implement)ing|how to)\b|^\W*(?:in|on|inside|within|for|as)\b/i;
/** Words with which a later remark takes some of an instruction back. */
const EXCEPTION =
  /\b(?:if|when|while|during|unless|until|except\w*|only|without|but|however|apart|other than|fine|ok|okay|allowed|permitted|acceptable|you (?:may|can)|for now|first|ask\w*|approv\w+|permission)\b/i;

/** Whether nothing around an instruction limits it. `rest` is what follows the template in its sentence. */
export function holdsEverywhere({ block, before, after }: Instruction, rest: string): boolean {
  const leads = block.leads.filter((lead) => lead !== block.title);
  return block.kind === "paragraph" &&
    ![...leads, ...before.map(({ text }) => text)].some((text) => SITUATION.test(text)) &&
    !leads.some((lead) => /\b(?:without|ask\w*|approv\w+|permission)\b/i.test(lead)) &&
    ![rest, ...after.map(({ text }) => text), ...block.introduces].some((text) => EXCEPTION.test(text));
}
