import type { Redirection, WordPart } from "./nodes.ts";
import type { PendingHeredoc, Scanner } from "./scanner.ts";
import { readExpandedText, requireWord } from "./words.ts";

/** Reads a redirection if one starts here. */
export function readRedirection(scanner: Scanner): Redirection | undefined {
  if (!seesRedirection(scanner)) return;
  const start = scanner.at;
  const descriptor = scanner.take(/[^<>&]+/y);
  const written = scanner.take(
    scanner.state.zsh ? /<<[<-]?|<[>&]?|(?:&>>?|>>?&?)[|!]?/y : /<<[<-]?|<[>&]?|>[&|]|&?>>?!?/y,
  );
  // `>!` with nothing after it is bash's way to name a file `!`.
  if (written.endsWith("!") && scanner.sees(/[ \t]*(?:[\n;&|()<>#]|$)/y)) scanner.at--;
  const operator = usualOperator(written);
  scanner.skipBlanks();
  const targetStart = scanner.at;
  if (!operator.endsWith("&") && seesRedirection(scanner)) scanner.unexpected("a file name");
  const target = requireWord(scanner, operator === "<<" ? "a heredoc's delimiter" : "a file name");
  const redirection: Redirection = { start: scanner.origin(start), end: target.end, operator, target };
  if (descriptor) redirection.descriptor = descriptor;
  if (operator === "<<") {
    const source = scanner.text.slice(targetStart, scanner.at).replaceAll("\\\n", "");
    const delimiter = target.parts.every((part) => part.type === "literal")
      ? target.parts.map((part) => part.text).join("")
      : source.replace(/\\([^])|['"]/g, "$1");
    scanner.heredocs.push({ redirection, delimiter, quoted: /['"\\]/.test(source), stripsTabs: written === "<<-" });
    redirection.target = { start: target.end, end: target.end, parts: [{ type: "literal", quoted: true, text: "" }] };
  }
  return redirection;
}

function seesRedirection(scanner: Scanner): boolean {
  return scanner.sees(/(?:\d{1,9}|\{[A-Za-z_]\w*\})?(?!<\d*-\d*>)[<>](?!\()|&>/y);
}

function usualOperator(written: string): Redirection["operator"] {
  if (written === ">!" || written === ">|") return ">|";
  const operator = written.replace(/[-|!]/, "");
  return operator === ">>&" ? "&>>" : operator as Redirection["operator"];
}

/** Skips blanks, comments and newlines, reading the heredocs that start after them. Returns the next character. */
export function skipLines(scanner: Scanner): string {
  while (scanner.skipBlanks() === "\n") {
    scanner.at++;
    if (scanner.heredocs.length) { for (const heredoc of scanner.heredocs.splice(0)) readHeredoc(scanner, heredoc); }
  }
  return scanner.next;
}

function readHeredoc(scanner: Scanner, heredoc: PendingHeredoc): void {
  const start = scanner.at;
  const end = skipBody(scanner, heredoc);
  const parts: WordPart[] = [];
  let text = "";
  if (heredoc.quoted) {
    text = scanner.text.slice(start, end);
    if (heredoc.stripsTabs) text = text.replace(/(^|\n)\t+/g, "$1");
  } else {
    readExpandedText(scanner.excerpt(start, end, heredoc.stripsTabs ? /(^|(?<!\\)\n)\t+/g : undefined), parts);
  }
  if (!parts.length) parts.push({ type: "literal", quoted: true, text });
  heredoc.redirection.target = { start: scanner.origin(start), end: scanner.origin(end), parts };
}

/** Moves past the delimiter, or to the end of the text, and returns where the body ends. */
function skipBody(scanner: Scanner, { delimiter, quoted, stripsTabs }: PendingHeredoc): number {
  const { text } = scanner;
  // No line before the delimiter's first mention can end the body, unless lines are joined.
  const mention = text.indexOf(delimiter.slice(0, 32), scanner.at);
  const before = text.slice(scanner.at, mention < 0 ? text.length : mention);
  scanner.countRereading(before.length);
  if (quoted || !before.includes("\\\n")) scanner.at += before.lastIndexOf("\n") + 1;
  while (scanner.at < text.length) {
    const start = scanner.at;
    let end = lineEnd(text, start);
    let line = text.slice(start, end);
    if (!quoted && continues(text, end)) {
      do end = lineEnd(text, end + 1); while (continues(text, end));
      line = text.slice(start, end).replaceAll("\\\n", "");
    }
    scanner.at = Math.min(end + 1, text.length);
    if (stripsTabs && line !== delimiter) line = line.replace(/^\t+/, "");
    if (line === delimiter) return start;
    // bash lets a substitution close on the delimiter's line.
    if (scanner.inSubstitution && line.startsWith(delimiter) && line.includes(")", delimiter.length)) {
      scanner.at = end - line.length + delimiter.length;
      return start;
    }
  }
  return text.length;
}

function lineEnd(text: string, start: number): number {
  const end = text.indexOf("\n", start);
  return end < 0 ? text.length : end;
}

/** Whether the line that ends here goes on, after an odd number of backslashes. */
function continues(text: string, end: number): boolean {
  let at = end;
  while (text[at - 1] === "\\") at--;
  return (end - at) % 2 === 1 && end < text.length;
}
