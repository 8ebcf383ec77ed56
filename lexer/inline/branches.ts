// A script often has a harmless mode and a destructive one, so a branch that its arguments rule out is not followed.

import { isKnown, UNKNOWN } from "../effects/value.ts";
import { type Cursor, eat, evaluate, evaluateAll, peek } from "./expressions.ts";
import type { Interpreter } from "./interpreter.ts";
import { is, type Token } from "./tokens.ts";
import { type InlineValue, NOTHING, truthValue } from "./values.ts";

const LEAVES = /^(?:return|raise|throw|continue|break|(?:sys \. |process \. |Deno \. )?exit)\b/;

/** Whether a value counts as true, if that is certain. */
export function truthOf({ isCertain, truth, list, number, text }: InlineValue): boolean | undefined {
  if (!isCertain) return undefined;
  return truth ?? (list ? list.length > 0 || undefined : number !== undefined ? number !== 0 : text !== "");
}

export function negated(value: InlineValue): InlineValue {
  const truth = truthOf(value);
  return truthValue(truth === undefined ? truth : !truth);
}

function equals(left: InlineValue, right: InlineValue): boolean | undefined {
  if (!left.isCertain && !right.isCertain) return undefined;
  if (left.number !== undefined && right.number !== undefined) return left.number === right.number;
  if (isKnown(left.text + right.text)) return left.text === right.text;
  // An argument that was not given equals no text.
  return [left, right].every(({ truth, text }) => truth === false || isKnown(text)) && left.truth !== right.truth
    ? false
    : undefined;
}

export function contains({ list, fields, isCertain }: InlineValue, item: InlineValue): InlineValue {
  if (!list || fields || !(isCertain ? isKnown(item.text) : item.isCertain && list.length > 0)) return NOTHING;
  // The first words of the arguments may be unknown, but they are the program's own names.
  const answers = list.map((each) => equals(each, item) ?? (isCertain ? false : undefined));
  return truthValue(answers.includes(true) || (answers.includes(undefined) ? undefined : false));
}

export function compared(left: InlineValue, operator: string, right: InlineValue): InlineValue {
  if (operator === "in") return contains(right, left);
  if (operator === "not in") return negated(contains(right, left));
  if (/^===?$/.test(operator)) return truthValue(equals(left, right));
  if (/^!==?$/.test(operator)) return negated(truthValue(equals(left, right)));
  const difference = left.isCertain ? left.number! - right.number! : NaN;
  if (Number.isNaN(difference) || !/^[<>]=?$/.test(operator)) return NOTHING;
  return truthValue(difference === 0 ? operator.endsWith("=") : difference > 0 === (operator[0] === ">"));
}

/** Evaluates an `if` with its `else`s, from just after the keyword. */
export function readIf(interpreter: Interpreter, cursor: Cursor): void {
  const isPython = interpreter.language.name === "python";
  let isDecided = false;
  let isCertain = true;
  for (let hasCondition = true;; hasCondition = !!(eat(cursor, "elif") ?? (eat(cursor, "else") && eat(cursor, "if")))) {
    const condition = !hasCondition
      ? truthValue(true)
      : isPython
      ? evaluate(interpreter, cursor)
      : evaluateAll(interpreter, eat(cursor, "(")?.tokens ?? []).list!.at(-1) ?? NOTHING;
    const truth: boolean | undefined = !isDecided && truthOf(condition);
    const body = readBody(cursor, isPython);
    if (truth !== false) evaluateAll(interpreter, body);
    if (truth && isCertain && leaves(body)) return void (cursor.at = cursor.tokens.length);
    isDecided ||= truth === true;
    isCertain &&= truth !== undefined;
    let ahead = 0;
    while (is(peek(cursor, ahead), ";")) ahead++;
    if (!hasCondition || !/^(?:else|elif)$/.test(peek(cursor, ahead)?.text ?? "")) return;
    cursor.at += ahead;
  }
}

/** Evaluates JavaScript's `switch`, from just after the keyword. */
export function readSwitch(interpreter: Interpreter, cursor: Cursor): void {
  const subject = evaluate(interpreter, cursor);
  const tokens = eat(cursor, "{")?.tokens ?? [];
  const starts = tokens.flatMap((token, at) =>
    /^(?:case|default)$/.test(token.text) && !is(tokens[at - 1], ".") ? at : []
  );
  const arms = starts.map((start, index) => tokens.slice(start, starts[index + 1]));
  const answers = arms.map((arm) =>
    is(arm[0], "case") && equals(subject, evaluate(interpreter, { tokens: arm, at: 1 }))
  );
  if (answers.includes(undefined)) return void evaluateAll(interpreter, tokens);
  const first = answers.includes(true) ? answers.indexOf(true) : arms.findIndex((arm) => is(arm[0], "default"));
  for (const arm of first === -1 ? [] : arms.slice(first)) {
    const body = arm.slice(arm.findIndex((token) => is(token, ":")) + 1);
    evaluateAll(interpreter, body);
    if (leaves(body)) break;
  }
}

/** A block, or else one statement. */
function readBody(cursor: Cursor, isPython: boolean): Token[] {
  if (isPython) return eat(cursor, "block")?.tokens ?? [];
  // The tokenizer ends a statement at the line break after the condition.
  eat(cursor, ";");
  const block = eat(cursor, "{");
  const start = cursor.at;
  while (!block && peek(cursor) && !is(peek(cursor), ";") && !is(peek(cursor), "else")) cursor.at++;
  return block?.tokens ?? cursor.tokens.slice(start, cursor.at);
}

/** Whether the last statement of a block keeps what follows the block from running. */
function leaves(body: Token[]): boolean {
  const end = body.findLastIndex((token) => !is(token, ";")) + 1;
  const start = body.findLastIndex((token, at) => at < end && (is(token, ";") || (at < end - 1 && is(token, "{")))) + 1;
  if (end - start === 1 && is(body[start], "{")) return leaves(body[start].tokens!);
  return LEAVES.test(body.slice(start, start + 3).map(({ text }) => text || UNKNOWN).join(" "));
}
