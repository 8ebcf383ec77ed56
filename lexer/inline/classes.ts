import { UNKNOWN } from "../effects/value.ts";
import { callOf, inScope, invoke } from "./calls.ts";
import { type Cursor, evaluateAll, peek } from "./expressions.ts";
import type { Interpreter } from "./interpreter.ts";
import { is, type Token } from "./tokens.ts";
import { afterType } from "./type-syntax.ts";
import { type InlineValue, NOTHING } from "./values.ts";

const MODIFIER = /^(?:static|async|public|private|protected|override|get|set|[*#])$/;

/** Defines a class with the members of its body, and of those of its bases that the program defines. */
export function defineClass(interpreter: Interpreter, head: Token[], body: Token[]): InlineValue {
  const { name: language } = interpreter.language;
  const fields = new Map<string, InlineValue>();
  for (const { text } of head.slice(1).flatMap((token) => token.tokens ?? token)) {
    const base = interpreter.variables.get(text);
    if (base?.type === "class") base.fields!.forEach((member, name) => fields.set(name, member));
  }
  inScope(interpreter, true, () => {
    const members = evaluateAll(interpreter, body, language === "javascript" ? "{" : "block");
    // Ruby's objects are not followed, so each method counts as called.
    if (language === "ruby") return members.list!.forEach((each) => each.routine && invoke(interpreter, each, []));
    for (const name of interpreter.hidden!.keys()) fields.set(name, interpreter.variables.get(name)!);
    members.fields?.forEach((member, name) => fields.set(name, member));
  });
  interpreter.step(fields.size);
  if (language === "ruby") return NOTHING;
  const value: InlineValue = { text: UNKNOWN, type: "class", fields };
  for (const { routine } of fields.values()) {
    if (routine) interpreter.uncalled.set(routine, { ...value, type: "object" });
  }
  if (head[0]?.kind === "name") interpreter.bind(head[0].text, value);
  return value;
}

/** Makes an object of a class that the program defines. */
export function construct(interpreter: Interpreter, { fields: members }: InlineValue, items: InlineValue): InlineValue {
  interpreter.step(members!.size / 8);
  const fields = new Map(members);
  const object: InlineValue = { text: UNKNOWN, type: "object", fields };
  const initializer = fields.get("__init__") ?? fields.get("constructor");
  if (initializer?.routine) callOf(interpreter, initializer, items, object);
  else {
    // The arguments of a data class replace its defaults.
    if (items.list!.length > 0) fields.forEach(({ routine }, name) => routine || fields.delete(name));
    items.fields?.forEach((value, name) => fields.set(name, value));
  }
  return object;
}

/** Reads JavaScript's `name(a) { … }` in a class or an object, if that is next. */
export function readMethod(interpreter: Interpreter, cursor: Cursor): [string, InlineValue] | undefined {
  let ahead = 0;
  while (ahead < 4 && MODIFIER.test(peek(cursor, ahead)?.text ?? "") && !is(peek(cursor, ahead + 1), "(")) ahead++;
  const name = peek(cursor, ahead);
  const parameters = peek(cursor, ahead + 1);
  if (name?.kind !== "name" || !is(parameters, "(")) return;
  if (/^(?:if|for|while|switch|catch|with|function)$/.test(name.text)) return;
  const end = afterType(cursor.tokens, cursor.at + ahead + 2);
  if (!is(cursor.tokens[end], "{")) return;
  cursor.at = end + 1;
  const routine = { parameters: parameters!.tokens!, body: cursor.tokens[end].tokens!, hasOwnScope: false };
  interpreter.uncalled.set(routine, NOTHING);
  return [name.text, { text: UNKNOWN, routine }];
}
