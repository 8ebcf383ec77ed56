import type { Value } from "../effects/value.ts";
import type { Invocation } from "../programs/program.ts";
import { evaluateAll } from "./expressions.ts";
import { Interpreter } from "./interpreter.ts";
import { javascript } from "./languages/javascript.ts";
import { perl } from "./languages/perl.ts";
import { python } from "./languages/python.ts";
import { ruby } from "./languages/ruby.ts";
import { tokenize } from "./tokens.ts";
import { madeFrom, NOTHING } from "./values.ts";

const LANGUAGES = { javascript, perl, python, ruby };

export interface InlineProgram {
  language: keyof typeof LANGUAGES;
  code: Value;
  /** Its name, unknown unless it is a file, and its arguments. */
  words: Value[];
  /** The text of the files that it loops over, for Perl and Ruby. */
  input?: Value;
  /** It prints its last `value`, as `node -p` does, or each `line`, as `perl -p` does. */
  prints?: "value" | "line";
}

/** Reports what a program does with files, processes and variables, and returns what it prints. */
export function follow(call: Invocation, { language: name, code, words, input, prints }: InlineProgram): Value {
  const language = LANGUAGES[name];
  // Most programs only calculate, and following them would be the slowest part of the call.
  if (!call.outputIsUsed && !code.taints && language.effectWords?.test(code.text) === false) return NOTHING;
  const interpreter = new Interpreter(call, language, code, words);
  if (input) { for (const name of ["$_", "ARGV", "ARGF"]) interpreter.variables.set(name, madeFrom([input])); }
  const { list } = evaluateAll(interpreter, tokenize(code.text, language));
  for (const { path, how } of interpreter.unwritten) call.write(path, { how });
  const last = prints === "line" ? interpreter.variables.get("$_") : prints && list!.at(-1);
  if (last) interpreter.output.push(interpreter.join([last, { text: "\n" }]));
  const { output } = interpreter;
  // With conditions and loops, it is unknown how much of the output there is.
  return interpreter.join(interpreter.branches || !output.length ? [...output, NOTHING] : output);
}
