import { decodeAnsiC } from "./ansi-c.ts";
import { readBackquotes, readDollar, readSubstitutionBody } from "./expansions.ts";
import type { Word, WordPart } from "./nodes.ts";
import type { Scanner } from "./scanner.ts";

/**
 * What surrounds a piece of text. `inner` is arithmetic, or a default value within double quotes: there single quotes
 * pair up, but stay in the text and protect nothing.
 */
export type Quoting = "bare" | "double" | "heredoc" | "inner";

export function addLiteral(scanner: Scanner, parts: WordPart[], text: string, quoted = false): void {
  scanner.count();
  const last = parts.at(-1);
  if (last?.type === "literal" && last.quoted === quoted) last.text += text;
  else parts.push({ type: "literal", quoted, text });
}

export function wordFrom(scanner: Scanner, start: number, parts: WordPart[]): Word {
  return { start: scanner.origin(start), end: scanner.origin(scanner.at), parts };
}

/** The word's text, if it has neither quotes nor expansions. */
export function plainText({ parts }: Word): string | undefined {
  return parts.length === 1 && parts[0].type === "literal" && !parts[0].quoted ? parts[0].text : undefined;
}

/** Reads text, quotes and expansions, up to any other character that `plain` does not take. */
function readParts(scanner: Scanner, parts: WordPart[], plain: RegExp, quoting: Quoting): void {
  const quoted = quoting === "double" || quoting === "heredoc";
  for (;;) {
    const text = scanner.take(plain);
    if (text) addLiteral(scanner, parts, text, quoted);
    const next = scanner.next;
    if (next === "\\") readEscape(scanner, parts, quoting);
    else if (next === "`") parts.push(readBackquotes(scanner, quoting));
    else if (next === "'") readSingleQuotes(scanner, parts, quoting);
    else if (next === '"' && !quoted) readDoubleQuotes(scanner, parts);
    else if (next === "$") {
      if (!quoted && scanner.eat("$'")) readAnsiCQuotes(scanner, parts);
      else if (!quoted && scanner.eat('$"')) scanner.at--;
      else {
        const expansion = readDollar(scanner, quoting);
        if (expansion) parts.push(expansion);
        else addLiteral(scanner, parts, "$", quoted);
      }
    } else if ((next === "<" || next === ">") && quoting === "bare" && scanner.eat(`${next}(`)) {
      parts.push({ type: "process", direction: next, body: readSubstitutionBody(scanner) });
    } else return;
  }
}

function readEscape(scanner: Scanner, parts: WordPart[], quoting: Quoting): void {
  const next = scanner.text.charAt(++scanner.at);
  const escapable = quoting === "heredoc" ? "$`\\" : quoting === "double" ? '$`\\"' : '$`\\"}';
  if (next) scanner.at++;
  if (next === "\n") return;
  addLiteral(scanner, parts, next && (quoting === "bare" || escapable.includes(next)) ? next : `\\${next}`, true);
}

function readSingleQuotes(scanner: Scanner, parts: WordPart[], quoting: Quoting): void {
  const start = scanner.at++;
  if (quoting === "inner" && scanner.state.zsh) return addLiteral(scanner, parts, "'");
  const end = scanner.text.indexOf("'", scanner.at);
  if (end < 0) scanner.unclosed("the single quote", start);
  scanner.at = end + 1;
  if (quoting === "inner") readExpandedText(scanner.excerpt(start, end + 1), parts);
  else addLiteral(scanner, parts, scanner.text.slice(start + 1, end), true);
}

function readAnsiCQuotes(scanner: Scanner, parts: WordPart[]): void {
  const start = scanner.at;
  for (scanner.take(/[^'\\]+/y); scanner.next !== "'"; scanner.take(/[^'\\]+/y)) {
    if (!scanner.take(/\\[^]/y)) scanner.unclosed("the single quote", start - 1);
    scanner.count();
  }
  addLiteral(scanner, parts, decodeAnsiC(scanner.text.slice(start, scanner.at++)), true);
}

function readDoubleQuotes(scanner: Scanner, parts: WordPart[]): void {
  const start = scanner.at++;
  const before = parts.length;
  readParts(scanner, parts, /[^"\\$`]+/y, "double");
  if (!scanner.eat('"')) scanner.unclosed("the double quote", start);
  if (parts.length === before) addLiteral(scanner, parts, "", true);
}

/** Reads all that is left like a heredoc's body. A shell expands it up to the first error. */
export function readExpandedText(scanner: Scanner, parts: WordPart[]): void {
  if (scanner.tolerate(() => readParts(scanner, parts, /[^\\$`]+/y, "heredoc"))) {
    // The rest is kept, since what it says may matter even where it is misquoted.
    addLiteral(scanner, parts, scanner.text.slice(scanner.at), true);
  }
}

/**
 * Reads the inside of brackets, blanks included, and stops before one of `ends`. Each `opener` in it pairs with the
 * first of `ends`. An error points at `opened`.
 */
export function readEnclosed(
  scanner: Scanner,
  quoting: Quoting,
  opener: string,
  ends: string,
  opened = scanner.at - 1,
): Word {
  const start = scanner.at;
  const parts: WordPart[] = [];
  for (let depth = 0;; scanner.at++) {
    readParts(scanner, parts, /[^\\'"$`()[\]{}<>/:]+/y, quoting);
    const next = scanner.next;
    if (!next) scanner.unclosed(ends.includes("}") ? "`${`" : `\`${opener}\``, opened);
    if (!depth && ends.includes(next)) return wordFrom(scanner, start, parts);
    if (next === opener) depth++;
    else if (next === ends[0]) depth--;
    addLiteral(scanner, parts, next);
  }
}

/** Adds parts that were read on their own, and leaves those as they are. */
export function addParts(scanner: Scanner, parts: WordPart[], more: WordPart[]): void {
  for (const part of more) {
    if (part.type === "literal") addLiteral(scanner, parts, part.text, part.quoted);
    else parts.push(part);
  }
}

/** Reads a word, or the rest of one that has `parts` so far. In a `regex`, parentheses and bars are text. */
export function readWord(scanner: Scanner, regex = false, start = scanner.at, parts: WordPart[] = []): Word {
  const { zsh } = scanner.state;
  if (zsh && scanner.at === start && scanner.eat("=(")) {
    parts.push({ type: "process", direction: "<", body: readSubstitutionBody(scanner) });
  }
  for (;;) {
    readParts(scanner, parts, /[^ \t\n;&|()<>\\'"$`]+/y, "bare");
    const next = scanner.next;
    if (next === "(" && (regex || startsPatternGroup(scanner, parts))) {
      addLiteral(scanner, parts, scanner.text[scanner.at++]);
      addParts(scanner, parts, readEnclosed(scanner, "bare", "(", ")").parts);
    } else if (next === "<" && scanner.sees(/<\d*-\d*>/y)) {
      // zsh's range of numbers, which bash would take for two redirections.
      addLiteral(scanner, parts, scanner.take(/[^>]+/y));
    } else if (next !== "|" || !regex) break;
    addLiteral(scanner, parts, scanner.text[scanner.at++]);
  }
  if (zsh) releaseClosingBrace(scanner, parts);
  return wordFrom(scanner, start, parts);
}

/** Whether the `(` here belongs to an extended glob, or to a group or qualifier of zsh. */
function startsPatternGroup(scanner: Scanner, parts: WordPart[]): boolean {
  if (scanner.sees(/\([ \t]*\)/y)) return false;
  return scanner.state.zsh || (parts.length > 0 && "?*+@!".includes(scanner.text[scanner.at - 1]));
}

/** In zsh, a `}` that ends a word and pairs with nothing in it closes a group: `{ls}`. */
function releaseClosingBrace(scanner: Scanner, parts: WordPart[]): void {
  const last = parts.at(-1);
  if (last?.type !== "literal" || last.quoted || scanner.text[scanner.at - 1] !== "}") return;
  if (parts.some((part) => part.type === "literal" && !part.quoted && part.text.includes("{"))) return;
  scanner.at--;
  last.text = last.text.slice(0, -1);
  if (!last.text) parts.pop();
}

/** Reads the next word if there is one before an operator. */
export function nextWord(scanner: Scanner, regex = false): Word | undefined {
  scanner.skipBlanks();
  const word = readWord(scanner, regex);
  return word.parts.length ? word : undefined;
}

export function requireWord(scanner: Scanner, what: string, regex = false): Word {
  return nextWord(scanner, regex) ?? scanner.unexpected(what);
}
