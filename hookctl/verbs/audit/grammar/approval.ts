export const USER = "(?:(?:the |a )?(?:user|owner|maintainer|human|developer|operator)|me|i|us)";
const GRANT =
  "approval|permission|confirmation|consent|authori[sz]ation|go-ahead|ok(?:ay)?|sign-off|request|instructions?|discussion|decision|direction|say-so|green light|agreement|ask";
const ASKED =
  "ask(?:s|ed|ing)?|request(?:s|ed)|instruct(?:s|ed)|told|tells? you|says?|approve[sd]?|authori[sz]e[sd]|confirm(?:s|ed|ing) (?:with|first)|" +
  "confirms|permit(?:s|ted)|(?<=instructions? )allows?|directed|check(?:ing)? with|consulting|discussing|prompted|wants?|agree[sd]|(?<=explicitly )(?:stated|specified|allowed)|checking(?: in)?(?= first|$)";

const NOT_THE_USER = "(?!(?:ci|compiler|linter|tests?|reading|following) )";
const ONLY_SOMETIMES = " (?:when|while|during|on \\w+ branch)";

/** The words that name the user's say-so, such as "the owner's explicit approval". */
const LEAVE = `(?:${NOT_THE_USER}[\\w'-]+ ){0,4}?(?<!pull |merge )(?:${GRANT})(?! log)(?: (?:from|by|of) ${USER})?`;
/** The rest of a clause, where it starts with the user's say-so or with their asking. */
export const APPROVAL = `(?:${LEAVE}|(?:${NOT_THE_USER}[\\w'-]+ ){0,5}?(?:${ASKED}))\\b(?!${ONLY_SOMETIMES}).*`;
export const ASK =
  `(?:(?:ask|confirm|check(?: in)?|consult|discuss)(?: with)?(?: ${USER})?(?: for ${LEAVE})?|(?:get|obtain|request|require|seek|ask|wait for) ${LEAVE})`;

export const UNLESS_ASKED = new RegExp(
  `,? (?:without|unless|until|before(?! (?:\\w+ing|you)\\b)|except (?:when|if|with|on)) ${APPROVAL}$`,
  "i",
);
export const UNASKED =
  / (?:automatically|proactively|autonomously)(?= )| (?:automatically|on your own(?: initiative)?|unprompted|unasked|proactively|autonomously|by default)$/i;
