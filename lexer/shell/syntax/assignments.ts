import type { Assignment, Word, WordPart } from "./nodes.ts";
import { skipLines } from "./redirections.ts";
import type { Scanner } from "./scanner.ts";
import { addLiteral, addParts, nextWord, readEnclosed, readWord, wordFrom } from "./words.ts";

/**
 * Reads a word that may be an assignment, and then also has `assignment`. Only before a command's name (`leading`)
 * may an index hold blanks.
 */
export function readAssignmentWord(scanner: Scanner, leading: boolean): Word {
  const start = scanner.at;
  const name = scanner.take(leading ? /[A-Za-z_]\w*(?=\+?=|\[)/y : /[A-Za-z_]\w*(?=(?:\[[^\s[\];&|<>]*\])?\+?=)/y);
  if (!name) return readWord(scanner);
  const parts: WordPart[] = [];
  addLiteral(scanner, parts, name);
  const index = readIndex(scanner, parts);
  const operator = scanner.take(/\+?=/y);
  if (!operator) return readWord(scanner, false, start, parts);
  addLiteral(scanner, parts, operator);

  const valueStart = scanner.at;
  const valueParts: WordPart[] = [];
  const list = scanner.eat("(") ? scanner.nested(() => readWordList(scanner)) : undefined;
  if (list) {
    addLiteral(scanner, valueParts, "(");
    list.forEach((element, position) => {
      if (position) addLiteral(scanner, valueParts, " ");
      addParts(scanner, valueParts, element.parts);
    });
    addLiteral(scanner, valueParts, ")");
  }
  const listEnd = scanner.at;
  const text = readWord(scanner, false, valueStart, valueParts);
  addParts(scanner, parts, valueParts);
  const word = wordFrom(scanner, start, parts);
  const value = list && scanner.at === listEnd ? list : text;
  const assignment: Assignment = { start: word.start, end: word.end, name, append: operator === "+=", value };
  if (index) assignment.index = index;
  word.assignment = assignment;
  return word;
}

/** Reads `[…]` if it is next, and adds it to `parts` too. */
function readIndex(scanner: Scanner, parts: WordPart[]): Word | undefined {
  if (!scanner.eat("[")) return;
  const index = readEnclosed(scanner, "bare", "[", "]");
  addLiteral(scanner, parts, "[");
  addParts(scanner, parts, index.parts);
  addLiteral(scanner, parts, scanner.text[scanner.at++]);
  return index;
}

/** Reads words on any number of lines, from after a `(` to after its `)`. */
export function readWordList(scanner: Scanner): Word[] {
  const opened = scanner.at - 1;
  const words: Word[] = [];
  while (skipLines(scanner) !== ")") {
    const start = scanner.at;
    const parts: WordPart[] = [];
    if (!scanner.next) scanner.unclosed("`(`", opened);
    const word = readIndex(scanner, parts) ? readWord(scanner, false, start, parts) : nextWord(scanner);
    words.push(word ?? scanner.unexpected("`)`"));
  }
  scanner.at++;
  return words;
}
