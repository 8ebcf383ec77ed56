import { readAssignmentWord } from "./assignments.ts";
import { readCompound } from "./compounds.ts";
import { endsBlock, opensCompound, statementOf } from "./lists.ts";
import type { Block, Command, FunctionDefinition, SimpleCommand, Word } from "./nodes.ts";
import { readRedirection, skipLines } from "./redirections.ts";
import type { Scanner } from "./scanner.ts";
import { nextWord, plainText, readWord, requireWord } from "./words.ts";

/** The name under which zsh's anonymous function is defined and then called. */
const ANONYMOUS = "(anon)";

export function readCommand(scanner: Scanner): Command {
  scanner.count();
  scanner.skipBlanks();
  const start = scanner.at;
  const keyword = scanner.keyword();
  if (keyword === "!" || endsBlock(scanner)) scanner.unexpected("a command");
  if (keyword === "function") return readFunctionKeyword(scanner);
  if (keyword === "coproc") return readCoprocess(scanner);
  if (scanner.state.zsh && scanner.take(/\(\)/y)) return readFunctionBody(scanner, start, []);
  const mayBeCompound = scanner.next === "(" || scanner.next === "{" || opensCompound(keyword);
  return (mayBeCompound ? readCompound(scanner, keyword) : undefined) ?? readSimple(scanner);
}

function readSimple(scanner: Scanner): Command {
  const start = scanner.at;
  const command: SimpleCommand = {
    type: "simple",
    start: scanner.origin(start),
    end: 0,
    assignments: [],
    words: [],
    redirections: [],
  };
  const { assignments, words, redirections } = command;
  let declares = false;
  let takesLists = false;
  while (scanner.skipBlanks() && scanner.next !== "\n") {
    const redirection = readRedirection(scanner);
    if (redirection) {
      redirections.push(redirection);
      command.end = redirection.end;
      continue;
    }
    if (scanner.next === "(") {
      const names = scanner.state.zsh ? words.length > 0 : words.length === 1;
      if (names && !assignments.length && !redirections.length && eatParentheses(scanner)) {
        return readFunctionBody(scanner, start, words);
      }
      if (!words.length) break;
    }
    const word: Word = !words.length || takesLists ? readAssignmentWord(scanner, !words.length) : readWord(scanner);
    if (!word.parts.length) break;
    command.end = word.end;
    if (!words.length) {
      if (word.assignment) {
        assignments.push(word.assignment);
        continue;
      }
      const name: string = plainText(word) ?? "";
      declares = /^(?:declare|typeset|local|export|readonly)$/.test(name);
      takesLists = declares || name === "eval" || name === "let" || name === "alias";
    } else if (word.assignment && !declares) delete word.assignment;
    words.push(word);
  }
  return command.end ? command : scanner.unexpected("a command");
}

function eatParentheses(scanner: Scanner): boolean {
  return !!scanner.take(/\([ \t]*\)/y);
}

function readFunctionKeyword(scanner: Scanner): Command {
  const start = scanner.at;
  scanner.eat("function");
  const names: Word[] = [];
  if (!scanner.state.zsh) names.push(requireWord(scanner, "a function's name"));
  else for (let name; scanner.skipBlanks() !== "{" && (name = nextWord(scanner));) names.push(name);
  scanner.skipBlanks();
  eatParentheses(scanner);
  return readFunctionBody(scanner, start, names);
}

/** zsh allows several names, or none for a function that is called at once. */
function readFunctionBody(scanner: Scanner, start: number, names: Word[]): Command {
  skipLines(scanner);
  const body = scanner.nested(() => scanner.state.zsh ? readCommand(scanner) : readCompound(scanner)) ??
    scanner.unexpected("a function's body");
  const span = { start: scanner.origin(start), end: body.end };
  const define = (name: string): FunctionDefinition => ({ type: "function", ...span, name, body, redirections: [] });
  if (names.length === 1) return define(plainText(names[0]) ?? "");
  const block: Block = names.map((name) => statementOf(define(plainText(name) ?? "")));
  if (!names.length) {
    const words: Word[] = [{ ...span, parts: [{ type: "literal", quoted: true, text: ANONYMOUS }] }];
    for (let word; (word = nextWord(scanner)); span.end = word.end) words.push(word);
    const call: Command = { type: "simple", ...span, assignments: [], words, redirections: [] };
    block.push(statementOf(define(ANONYMOUS)), statementOf(call));
  }
  return { type: "group", ...span, subshell: false, body: block, redirections: [] };
}

function readCoprocess(scanner: Scanner): Command {
  const start = scanner.origin(scanner.at);
  scanner.eat("coproc");
  scanner.skipBlanks();
  if (!/^(?:if|for|while|until|case|select)$/.test(scanner.keyword())) {
    scanner.take(/\w+(?=[ \t]*\(|[ \t]+(?:\{|\[\[|if|for|while|until|case|select)\s)/y);
  }
  const command = scanner.nested(() => readCommand(scanner));
  const body = [statementOf(command, true)];
  return { type: "group", start, end: command.end, subshell: true, body, redirections: [] };
}
