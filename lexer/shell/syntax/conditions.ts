import type { Word } from "./nodes.ts";
import { skipLines } from "./redirections.ts";
import type { Scanner } from "./scanner.ts";
import { plainText, requireWord, wordFrom } from "./words.ts";

/** Reads from after `[[` to after `]]`. */
export function readCondition(scanner: Scanner): Word[] {
  const words: Word[] = [];
  const operator = (pattern: RegExp): string => {
    const start = scanner.at;
    const text = scanner.take(pattern);
    if (text) words.push(wordFrom(scanner, start, [{ type: "literal", quoted: false, text }]));
    scanner.count();
    return text;
  };
  const operand = (regex = false): Word => {
    if (scanner.skipBlanks() === "]" && scanner.keyword() === "]]") scanner.unexpected("an operand");
    words.push(requireWord(scanner, "an operand", regex));
    return words[words.length - 1];
  };
  let depth = 0;
  do {
    for (let opener; skipLines(scanner) && (opener = operator(/\(|!(?=[ \t\n(])/y));) if (opener === "(") depth++;
    const first = plainText(operand()) ?? "";
    scanner.skipBlanks();
    const unary = /^-[a-hknoprstuvwxzGLNORS]$/.test(first);
    if (unary && !(scanner.state.zsh && scanner.sees(/[=!]=? |\]\]/y))) operand();
    else {
      const binary = operator(/[<>](?!\()|(?:=[=~]?|!=|-(?:eq|ne|[lg][te]|[no]t|ef))(?=[ \t(])/y);
      if (binary) operand(binary === "=~");
    }
    while (skipLines(scanner) === ")" && depth && operator(/\)/y)) depth--;
  } while (operator(/&&|\|\|/y));
  if (depth || !scanner.eatKeyword("]]")) scanner.unexpected(depth ? "`)`" : "`]]`");
  return words;
}
