import type { Span } from "../../../../lexer/mod.ts";
import { CODE } from "./code-spans.ts";

/** A stretch of a block's text. Its `text` has single spaces and no ornaments at either end. */
export interface Stretch extends Span {
  text: string;
}

export interface Sentence extends Stretch {
  clauses: Stretch[];
}

const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs)|[\s.])[.!?]["')]?(?=\s)|\n(?=Never|NEVER|Always|ALWAYS|Do |DO |Don't|DON'T|Use |Run |Ask |[A-Z][\w ]{0,24}:|\p{Extended_Pictographic})/gu;
const NEGATION = "(?:never|do not|don't|must not|must never|should not|should never|ask before)";
const CLAUSE_END = new RegExp(
  `[;:](?=\\s)|\\s(?:--?|\\||→|->|=>)(?=\\s)|[—–]|(?:,|,?\\s(?:and|but|so))(?=\\s(?:you )?${NEGATION}\\s(?!be\\s))|` +
    `,?(?=\\s(?:because|since|so that|as (?:it|they|this|these))\\s)|,(?=\\s(?:it|they|this|which|use(?! [a-z]+ [a-z]+s,[^.;]{0,200}\\bor )|always|no|instead,?|even|not even|let|just|simply|prefer|I|I'll|we|that's|it's|they're|the user)\\s(?!of))`,
  "gi",
);
/** "Use X — never Y" is one thought, wherever its punctuation falls. */
const CONTRAST =
  /^\s*(?:not|never|instead of|rather than)\s+(?:`|(?:bare|plain|raw|npm|npx|yarn|pnpm|bun|pip|poetry|conda|grep|(?:directly )?(?:on|to))\b)/i;

/** A remark that lists the members of what stands before it belongs to the clause. */
const LIST_OF_CODE = /(?:^|, )(?:e\.g\.,? |such as |like |including )?`[\d_]*`(?:,| or | and |$)/;

export function sentencesOf(text: string): Sentence[] {
  const cuts = Array.from(text.matchAll(SENTENCE_END), (end) => end.index + end[0].length);
  return [...cuts, text.length].flatMap((end, index) => {
    const start = cuts[index - 1] ?? 0;
    const clauses = clausesOf(text, start, end);
    return clauses.length ? [{ ...stretch(text, start, end), clauses }] : [];
  });
}

function clausesOf(text: string, start: number, end: number): Stretch[] {
  const sentence = text.slice(start, end);
  // Nothing inside brackets or quotes ends a clause.
  const outside = sentence.replace(/\([^()]*\)|"[^"]*"/g, (inner) => "_".repeat(inner.length));
  const clauses: Stretch[] = [];
  let from = 0;
  for (const cut of outside.matchAll(CLAUSE_END)) {
    const after = cut.index + cut[0].length;
    if (CONTRAST.test(sentence.slice(after, after + 40))) continue;
    clauses.push(stretch(text, start + from, start + cut.index));
    from = after;
  }
  clauses.push(stretch(text, start + from, end));
  return clauses.flatMap((clause) => withoutAside(text, clause)).filter((clause) => clause.text);
}

/** A closing remark in brackets is a clause of its own. */
function withoutAside(text: string, clause: Stretch): Stretch[] {
  const aside = /\s\(([^()]*)\)$/.exec(text.slice(clause.start, clause.end));
  if (!aside || CONTRAST.test(aside[1]) || LIST_OF_CODE.test(aside[1])) return [clause];
  const at = clause.start + aside.index;
  return [stretch(text, clause.start, at), ...clausesOf(text, at + 2, clause.end - 1)];
}

function stretch(text: string, start: number, end: number): Stretch {
  start += /^(?:\[[ x]\]|[^\p{L}\p{N}`"'(./~*@-]|\.(?=\s))*/u.exec(text.slice(start, end))![0].length;
  while (end > start && /[\s.!,:;]/.test(text[end - 1]) && !/\s\.$/.test(text.slice(end - 2, end))) end--;
  return { start, end, text: text.slice(start, end).replace(/\s+/g, " ") };
}

/** No instruction is longer, and the bound keeps the grammar's work linear in the size of a file. */
export function isReadable(text: string): boolean {
  return text.length <= 4000 && text.replace(new RegExp(CODE, "g"), "x").length <= 300;
}
