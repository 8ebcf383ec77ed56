import { codesIn, seal } from "../prose/code-spans.ts";
import { commandIn } from "./commands.ts";
import { pathIn } from "./paths.ts";

const DIRECTIVE = new RegExp(
  "\\b(?:always|never|must|do not|don't|should not|shouldn't|forbidden|prohibited|unless (?:\\w+ ){0,3}ask\\w*|only (?:when|after)|(?:before|after) (?:every|each|any)|" +
    "ask (?:\\w+ ){0,3}(?:before|first))\\b|^(?:avoid|prefer|only|no|ensure|make sure|before|after|try not)\\b|" +
    "\\b(?:run|use)\\b.{0,200}\\b(?:before|after|instead of|rather than)\\b",
  "i",
);
const CALL_WORDS =
  /\b(?:commit(?:s|ting)?|push(?:ing)?|rebase|(?:add\w*|new) dependenc\w+|deploy|publish|lock ?files?|generated files|run (?:the |all )?(?:tests?|lint\w*)|tests (?:must )?pass)\b(?! (?:messages?|notifications?))/i;

export function isDirective(sentence: string): boolean {
  return DIRECTIVE.test(sentence);
}

/** Says why a sentence that names a call gets no rule. A sentence that names none needs judgment. */
export function doubtAbout(sentence: string): string | undefined {
  const namesCall = CALL_WORDS.test(sentence) || /\brun (?:\w+ )?`/i.test(sentence) ||
    codesIn(sentence).some((code) => commandIn(seal(code), false)) ||
    /\b(?:edit|modif|touch|chang|delet)/i.test(sentence) && sentence.split(/[ ,;'()]|\.$/).some((word) => pathIn(word));
  if (!namesCall) return undefined;
  if (/\b(?:avoid|prefer|try|usually|generally|ideally|possible|consider)\b/i.test(sentence)) {
    return "it is a preference";
  }
  if (
    /\bbefore (?:\w+ ){0,2}(?:commit|push|PR|pull request|merg)/i.test(sentence) && /\b(?:run|pass)\b/i.test(sentence)
  ) {
    return "a check before a commit or push belongs in a git hook";
  }
  if (/\b(?:if|when|while|during|unless|except|until)\b/i.test(sentence)) {
    return "it has a condition that a rule cannot test";
  }
  return "it does not name exact paths or commands, or says more about them than a rule can";
}
