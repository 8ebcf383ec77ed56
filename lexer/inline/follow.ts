import { joined, type Value } from "../effects/value.ts";
import type { Host } from "../host/host.ts";
import type { Invocation } from "../programs/program.ts";
import { lazy } from "../runtime/lazy.ts";
import { memoizeWeakly, remembered } from "../runtime/memoize.ts";
import { invoke } from "./calls.ts";
import { evaluateAll } from "./expressions.ts";
import { Interpreter, type Script } from "./interpreter.ts";
import { javascript } from "./languages/javascript.ts";
import { perl } from "./languages/perl.ts";
import { python } from "./languages/python.ts";
import { ruby } from "./languages/ruby.ts";
import { CodeLimitError, type Token, tokenize } from "./tokens.ts";
import { type InlineValue, madeFrom, NOTHING } from "./values.ts";

const queries = lazy(() => import("./queries.ts"));

const LANGUAGES = { javascript, perl, python, ruby };
const LONG_CODE = 20_000;

export interface InlineProgram {
  language: keyof typeof LANGUAGES;
  code: Value;
  /** Its name, unknown unless it is a file, and its arguments. */
  words: Value[];
  /** The file that holds the code, unless the command gives the code itself. */
  script?: Script;
  /** The text of the files that it loops over, for Perl and Ruby. */
  input?: Value;
  /** It prints its last `value`, as `node -p` does, or each `line`, as `perl -p` does. */
  prints?: "value" | "line";
}

/** The scripts that are being followed, since one may start itself. */
const runningScripts = (): Set<string> => new Set();

/** A call is judged in several passes, which share a host. */
const tokensByScript = memoizeWeakly((_: Host) => new Map<string, Token[]>());

/** Reports what a program does with files, processes, variables and databases, and returns what it prints. */
export function follow(call: Invocation, { language: name, code, words, script, input, prints }: InlineProgram): Value {
  const language = LANGUAGES[name];
  // Most programs only calculate, and following them would be the slowest part of the call.
  if (!call.outputIsUsed && !code.taints && language.effectWords?.test(code.text) === false) return NOTHING;
  const running = call.state(runningScripts);
  if (script && running.has(script.file)) return NOTHING;
  // A module that is missed at the end would have all of a long script followed again.
  if (code.text.length > LONG_CODE) queries();
  const interpreter = new Interpreter(call, language, code, words, script);
  if (input) { for (const name of ["$_", "ARGV", "ARGF"]) interpreter.variables.set(name, madeFrom([input])); }
  if (script) running.add(script.file);
  const result = script ? runScript(interpreter) : runInline(interpreter);
  if (script) running.delete(script.file);
  for (const { path, how, call } of interpreter.unwritten) call.write(path, { how });
  if (interpreter.statements.size > 0) queries().reportQueries(interpreter);
  const last = prints === "line" ? interpreter.variables.get("$_") : prints && result;
  if (last) interpreter.output.push(interpreter.join([last, { text: "\n" }]));
  const { output } = interpreter;
  // With conditions and loops, it is unknown how much of the output there is.
  const pieces = interpreter.branches || !output.length || script?.isOnDisk ? [...output, NOTHING] : output;
  return joined(pieces, "");
}

/** Code in a command is there to be run, so a method that nothing is seen to call counts as called. */
function runInline(interpreter: Interpreter): InlineValue | undefined {
  const { list } = evaluateAll(interpreter, tokenize(interpreter.code.text, interpreter.language));
  for (const [routine, owner] of [...interpreter.uncalled]) {
    if (interpreter.uncalled.has(routine)) invoke(interpreter, { ...NOTHING, routine }, [], owner);
  }
  return list!.at(-1);
}

/** A script may have any length, so one that is past a limit is read as far as that, and is not refused. */
function runScript(interpreter: Interpreter): undefined {
  try {
    const { call, code, language } = interpreter;
    const read = (): Token[] => tokenize(code.text, language, { tokens: 0, depth: 0, cuts: true });
    evaluateAll(interpreter, remembered(tokensByScript(call.host), language.name + code.text, read));
  } catch (error) {
    if (!(error instanceof CodeLimitError)) throw error;
    interpreter.branches = true;
  }
}
