import { readWordList } from "./assignments.ts";
import { readCondition } from "./conditions.ts";
import { readArithmetic } from "./expansions.ts";
import { eatSemicolon, opensCompound, readBlock, readStatement, statementOf } from "./lists.ts";
import type { Block, Case, Command, For, Group, If, While, Word } from "./nodes.ts";
import { readRedirection, skipLines } from "./redirections.ts";
import type { Scanner } from "./scanner.ts";
import { nextWord, plainText, requireWord } from "./words.ts";

/** A command without its span and redirections. */
type Bare<T extends Command = Command> = T extends unknown ? Omit<T, "start" | "end" | "redirections"> : never;

/** Reads a compound command with its redirections, if one starts here. */
export function readCompound(scanner: Scanner, keyword = scanner.keyword()): Command | undefined {
  const start = scanner.at;
  const bare = readBare(scanner, keyword);
  if (!bare) return;
  const command: Command = { ...bare, ...scanner.span(start), redirections: [] };
  for (let redirection; scanner.skipBlanks() && (redirection = readRedirection(scanner));) {
    command.redirections.push(redirection);
    command.end = redirection.end;
  }
  return command;
}

function readBare(scanner: Scanner, keyword: string): Bare | undefined {
  const { state } = scanner;
  if (scanner.next === "(") {
    const expression = readArithmetic(scanner);
    if (expression) return { type: "arithmetic", expression };
    scanner.at++;
    return { type: "group", subshell: true, body: readBody(scanner, ")") };
  }
  if (seesBrace(scanner)) return readGroup(scanner);
  // To bash these are the names of programs.
  if (!state.zsh && scanner.sees(/(?:repeat|foreach)\b|\{[\w./-]+[ ;]/y)) return void state.mismatches++;
  if (!opensCompound(keyword)) return;
  scanner.eat(keyword);
  if (keyword === "if") return readIf(scanner);
  if (keyword === "case") return readCase(scanner);
  if (keyword === "[[") return { type: "test", words: readCondition(scanner) };
  if (keyword === "repeat") return readCountedLoop(scanner, requireWord(scanner, "a count"));
  if (keyword !== "while" && keyword !== "until") return readFor(scanner, keyword);
  return { type: "while", until: keyword === "until", condition: readBody(scanner), body: readLoopBody(scanner) };
}

/** Reads statements, of which bash wants at least one, and then the closer if one is given. */
function readBody(scanner: Scanner, closer?: string): Block {
  const block = readBlock(scanner, [], closer === "end" ? closer : undefined);
  if (!block.length && !scanner.state.zsh) scanner.unexpected("a command");
  if (closer) expect(scanner, closer);
  return block;
}

function expect(scanner: Scanner, token: string): void {
  if (!(token === ")" ? scanner.eat(token) : scanner.eatKeyword(token))) scanner.unexpected(`\`${token}\``);
}

function seesBrace(scanner: Scanner): boolean {
  return scanner.next === "{" && (scanner.state.zsh || scanner.keyword() === "{");
}

function readBraced(scanner: Scanner): Block {
  if (!scanner.eat("{")) scanner.unexpected("`{`");
  return readBody(scanner, "}");
}

function readGroup(scanner: Scanner): Bare<Group> {
  let body = readBraced(scanner);
  if (scanner.state.zsh && scanner.take(/[ \t]*always(?=[ \t\n{])/y)) {
    skipLines(scanner);
    body = body.concat(readBraced(scanner));
  }
  return { type: "group", subshell: false, body };
}

/** zsh's short body: a group or one statement. */
function readShortBody(scanner: Scanner, wanted: string): Block {
  if (!scanner.state.zsh || !scanner.next) scanner.unexpected(wanted);
  return seesBrace(scanner) ? readBraced(scanner) : [scanner.nested(() => readStatement(scanner))];
}

function readIf(scanner: Scanner): Bare<If> {
  const command: Bare<If> = { type: "if", branches: [] };
  let short: boolean;
  do {
    const condition = readBody(scanner);
    short = !scanner.eatKeyword("then");
    command.branches.push({ condition, body: short ? readShortBody(scanner, "`then`") : readBody(scanner) });
  } while (scanner.eatKeyword("elif"));
  if (scanner.eatKeyword("else")) {
    short &&= skipLines(scanner) === "{";
    command.otherwise = short ? readBraced(scanner) : readBody(scanner);
  }
  if (!short) expect(scanner, "fi");
  return command;
}

function readLoopBody(scanner: Scanner): Block {
  return scanner.eatKeyword("do") ? readBody(scanner, "done") : readShortBody(scanner, "`do`");
}

/** The body of `for` or `repeat`. Even bash accepts braces here. */
function readForBody(scanner: Scanner): Block {
  eatSemicolon(scanner);
  skipLines(scanner);
  return seesBrace(scanner) ? readBraced(scanner) : readLoopBody(scanner);
}

function readCountedLoop(scanner: Scanner, expression: Word): Bare<While> {
  const { start, end } = expression;
  const condition = [statementOf({ type: "arithmetic", start, end, expression, redirections: [] })];
  return { type: "while", until: false, condition, body: readForBody(scanner) };
}

function readFor(scanner: Scanner, keyword: string): Bare<For | While> {
  const { zsh } = scanner.state;
  scanner.skipBlanks();
  const expression = keyword === "for" && readArithmetic(scanner);
  if (expression) return readCountedLoop(scanner, expression);
  const names = [zsh ? scanner.take(/\w+/y) : plainText(requireWord(scanner, "a variable's name")) ?? ""];
  if (zsh && !names[0]) scanner.unexpected("a variable's name");
  while (zsh && scanner.skipBlanks() && scanner.sees(/(?!(?:in|do)\b)\w/y)) names.push(scanner.take(/\w+/y));
  const command: Bare<For> = { type: "for", names, body: [] };
  skipLines(scanner);
  if (scanner.eatKeyword("in")) {
    command.words = [];
    for (let word; (word = nextWord(scanner));) command.words.push(word);
    if (!scanner.sees(/[;\n]/y)) scanner.unexpected("`do`");
  } else if (zsh && scanner.eat("(")) command.words = readWordList(scanner);
  if (keyword === "foreach") {
    eatSemicolon(scanner);
    skipLines(scanner);
    if (!seesBrace(scanner) && scanner.keyword() !== "do") return { ...command, body: readBody(scanner, "end") };
  }
  return { ...command, body: readForBody(scanner) };
}

function readCase(scanner: Scanner): Bare<Case> {
  const { zsh } = scanner.state;
  const command: Bare<Case> = { type: "case", subject: requireWord(scanner, "a word"), arms: [] };
  skipLines(scanner);
  const closer = zsh && scanner.eat("{") ? "}" : "esac";
  if (closer === "esac") expect(scanner, "in");
  while (skipLines(scanner) && scanner.keyword() !== closer) {
    const patterns = readPatterns(scanner);
    const body = readBlock(scanner);
    const ending = scanner.take(zsh ? /;[;&|]/y : /;;&?|;&/y);
    command.arms.push({ patterns, body, fallsThrough: ending !== "" && ending !== ";;" });
    if (!ending) break;
  }
  expect(scanner, closer);
  return command;
}

function readPatterns(scanner: Scanner): Word[] {
  // In zsh a pattern may itself start with a group: `(a|b)*)`.
  if (!scanner.state.zsh || !scanner.sees(/\([^()\n]{0,200}\)[^ \t\n;]/y)) scanner.eat("(");
  const patterns: Word[] = [];
  do patterns.push(requireWord(scanner, "a pattern")); while (scanner.skipBlanks() === "|" && scanner.eat("|"));
  expect(scanner, ")");
  return patterns;
}
