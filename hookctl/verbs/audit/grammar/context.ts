import { whole } from "./lists.ts";

const NEVER_LEAD = whole(
  "(?:(?:things|what|actions|commands) )?(?:(?:you|claude|(?:the |ai |coding )*(?:agents?|assistants?))(?: in this (?:project|repo))? )?(?:to |must |should )?(?:never|do not|don'?ts?|not|must not|(?:strictly )?(?:forbidden|prohibited|banned)|not allowed|hard no'?s)" +
    "(?: (?:to )?(?:ever )?do)?(?: (?:this|these|any of these|(?:any of )?the following|actions|operations|list|rules|things))?(?: (?:ever|under any circumstances))?(?<leave> (?:without|unless) [\\w' ]+)?",
);
const NEVER_VERB_LEAD = whole(
  "(?:.*?[—–(:,-] ?|(?:files|paths|folders|directories|commands|things|what) (?:you |to )?(?:must |should )?)?(?:never|do not|don't|not)(?: to)? " +
    "(?<verb>(?:manually |directly |hand-)?(?:edit|modify|touch|change|commit|run|use|read|delete|include|add)(?: or \\w+)?)" +
    "(?: (?:any of )?(?:these|the following)(?: (?:files|paths|folders|directories|commands))?| (?:the )?(?:(?:auto-?)?generated|vendored|build|secret|local)(?: \\w+){1,2}| secrets| files)?(?<manner> manually| directly| by hand)?" +
    "(?<leave> (?:without|unless) [\\w' ]+)?\\)?",
);
const ASK_LEAD = whole(
  "(?:always )?(?:ask|confirm|check)(?: (?:me|the user|with me|with the user))?(?: first| before(?: doing| you)?)|(?:requires?|needs?) (?:explicit |user )*(?:approval|confirmation|permission)",
);

function bare(lead: string): string {
  return lead.replace(/^[^\p{L}`]+/u, "").replace(/[^\p{L})`]+$/u, "").replace(/\s+/g, " ");
}

/** Completes an item with what its heading or label says: under "Never", "edit `x`" is "never edit `x`". */
export function underLead(lead: string, item: string): string | undefined {
  const words = bare(lead);
  const outright = NEVER_LEAD.exec(words)?.groups;
  if (outright) return `never ${item}${outright.leave ?? ""}`;
  if (ASK_LEAD.test(words)) return `ask before ${item}`;
  if (/^(?:(?:protected|read-only|off[- ]limits) (?:files|paths|directories|folders)|off[- ]limits)$/i.test(words)) {
    return `never edit ${item}`;
  }
  if (/^(?:forbidden|banned|prohibited) (?:git )?commands$/i.test(words)) return `never run ${item}`;
  const never = NEVER_VERB_LEAD.exec(words)?.groups;
  return never && `never ${never.verb} ${item}${never.manner ?? ""}${never.leave ?? ""}`;
}

const CONDITION =
  /^(?:if|when|whenever|while|during|unless|until|once|after|before|in|on|inside|within|for|as|otherwise|from)\b(?! (?:this (?:repo|project|codebase|file)|(?:ai |coding |all )*(?:agents|assistants|claude)|working (?:in|on|with) (?:code in )?(?:this|the) (?:repo|project|codebase)|(?:making (?:any |code )?changes|editing(?: code)?|working(?: here)?|coding|contributing|committing|(?:creating|making|writing) (?:a |git )?commit(?:s| messages)?|using git)$|general|short|doubt|you (?:start|begin)|particular|addition))/i;
const SETTING =
  /\b(?:examples?|samples?|mode|phase|(?:stage|step|agent|team|track|lane|role) \d|reviewers?|sub-?agents?|orchestrator|workers?|production|prod|staging|windows|macos|sandbox|^ci$|temporar\w+|deprecated|optional|troubleshooting|hotfix|migration plan|for (?!working|coding|developing|contributing)\w+ing)\b/i;
const EXCEPTION =
  /\b(?:except|exceptions?(?<!no exceptions?)|unless|apart from|other than|(?:is|are|'s) (?:fine|ok|okay|allowed|permitted|acceptable)|you (?:may|can)(?! ?not|'t)|only (?:if|when|for|in|on|during|after)|for now|if (?:you )?(?:must|really|absolutely|necessary|needed|have to))\b|^but\b/i;

/** A heading, label or introduction limits what stands under it to some situation. */
export function limitsWhatFollows(lead: string): boolean {
  const last = bare(lead.split(/(?<=[.!?])\s/).at(-1) ?? "");
  return CONDITION.test(last) || SETTING.test(last) ||
    /\s(?:if|when|while|during|unless|except)\b(?! working (?:in|on|with))/i.test(last);
}

/** An earlier clause of the same sentence sets a condition. */
export function setsCondition(clause: string): boolean {
  return CONDITION.test(clause);
}

/** A sentence sets a condition that the next one may still be under. */
export function setsScene(sentence: string): boolean {
  return CONDITION.test(sentence) && !/^(?:after|before|for|as|from)\b/i.test(sentence);
}

/** A sentence goes on about the same thing as the clause before it. */
export function goesOnAbout(sentence: string, clause: string): boolean {
  const topics = clause.toLowerCase().match(/`[\d_]+`|\b(?:commit|push|edit|modif|merg|rebas|amend)/g) ?? [];
  return /^(?:if|unless|except|(?:the )?(?:only|one|sole) exception|only|but|however|it|they|you (?:may|can)|do so)/i
        .test(sentence) && !/^only (?:commit|push)/i.test(sentence) ||
    topics.some((topic) => sentence.toLowerCase().includes(topic));
}

/** A later clause takes some of the instruction back. */
export function makesException(clause: string): boolean {
  return EXCEPTION.test(clause) || /^(?:in|on|during|while|until|when|if|from(?= `)) [^,]*$/i.test(clause);
}
