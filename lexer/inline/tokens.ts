import { LimitError, LIMITS } from "../runtime/limits.ts";
import type { Language } from "./languages/language.ts";
import { readQuoted } from "./strings.ts";

/** Brackets and blocks arrive as one token that holds the others, and the end of a statement arrives as `;`. */
export interface Token {
  /** `opaque` is a number or a regular expression. `text` is a piece of a string. */
  kind: "name" | "operator" | "opaque" | "group" | "string" | "text";
  /** For a group, its opening bracket, `do`, or `block` for any other block without braces. */
  text: string;
  /** Blanks stand before it. */
  spaced?: boolean;
  /** For a group or string, its offset in the program. */
  at?: number;
  /** What a group or string holds. For a `for` that comes after its body, that body. */
  tokens?: Token[];
}

export interface Source {
  text: string;
  at: number;
  language: Language;
  /** With `cuts`, the text ends where the tokens run out. */
  budget: { tokens: number; depth: number; cuts?: boolean };
  /** The text is the program, and not a string in it. */
  isWhole: boolean;
  /** Where the text goes on after this line's heredocs. */
  afterHeredocs?: number;
  indent: number;
}

/** The program itself is too long or too deep, as opposed to what it makes the whole call do. */
export class CodeLimitError extends LimitError {}

export function tokenize(
  text: string,
  language: Language,
  budget: Source["budget"] = { tokens: 0, depth: 0 },
): Token[] {
  return readGroup({ text, at: 0, language, budget, indent: 0, isWhole: budget.depth === 0 }, "").tokens!;
}

export function take(source: Source, pattern: RegExp): RegExpExecArray | null {
  pattern.lastIndex = source.at;
  const match = pattern.exec(source.text);
  if (match) source.at = pattern.lastIndex;
  return match;
}

export function count(source: Source): void {
  if (++source.budget.tokens <= LIMITS.nodes) return;
  if (!source.budget.cuts) throw new CodeLimitError("nodes", "tokens of inline code");
  source.at = source.text.length;
}

export function group(text: string, tokens: Token[]): Token {
  return { kind: "group", text, tokens };
}

/** Whether the token is this operator, name or kind of group. A string's own `text` is empty. */
export function is(token: Token | undefined, text: string): boolean {
  return token?.text === text;
}

/** Reads up to the end of a group that has just been opened. Any closing bracket will do. */
export function readGroup(source: Source, opener: string): Token {
  const { language, budget, text, indent, at } = source;
  const isPython = language.name === "python";
  if (++budget.depth > LIMITS.nesting) throw new CodeLimitError("nesting", "levels of nested inline code");
  const isBlock = opener.length !== 1;
  const endsAtNewline = language.name !== "perl" && (isBlock || (opener === "{" && !isPython));
  const tokens: Token[] = [];
  /** Where the current statement starts in `tokens`. */
  let start = 0;
  /** The current statement is the head of a block. */
  let opensBlock = false;
  /** Past the line that opened the group. */
  let leftHead = false;
  const endStatement = (): void => {
    start = tokens.push({ kind: "operator", text: ";" });
    opensBlock = false;
  };

  for (;;) {
    count(source);
    const before = source.at;
    while (take(source, language.blank));
    const spaced = source.at > before;
    const next = text[source.at];
    const last = tokens.length > start ? tokens[tokens.length - 1] : undefined;
    if (!next || (isPython && opener === "block" && leftHead && next !== "\n" && source.indent <= indent)) break;
    if (next === "\n" || next === ";") {
      source.at = (next === "\n" && source.afterHeredocs) || source.at + 1;
      if (next === "\n") {
        source.afterHeredocs = undefined;
        const blanks = take(source, /[ \t]*/y)![0];
        if (!endsAtNewline) continue;
        source.indent = blanks.length;
        leftHead = true;
        const goesOn = last?.kind === "operator" && !/^(?:\+\+|--|[|>*])$/.test(last.text);
        if (!isPython && (goesOn || /^(?:[?&]?\.\w|[?:+] |&&|\|\|)/.test(text.slice(source.at, source.at + 3)))) {
          continue;
        }
      }
      if (opensBlock && !isPython) tokens.push(readGroup(source, "block"));
      endStatement();
      continue;
    }
    if (")]}".includes(next)) {
      if (opener !== "block" && opener !== "do") source.at++;
      if (opener) break;
      continue;
    }
    if (readQuoted(source, tokens, last, spaced)) continue;
    const token = readPlain(source);
    token.spaced = spaced;
    const word = is(last, ".") || (token.kind === "name" && text[source.at] === ":" && !isPython) ? "" : token.text;

    if (isPython && isBlock) {
      opensBlock ||= !last && /^(?:if|elif|else|for|while|try|except|finally|with|def|class|async|case)$/.test(word);
      if (opensBlock && word === ":") {
        tokens.push(readGroup(source, "block"));
        endStatement();
        leftHead = true;
        continue;
      }
    } else if (language.name === "ruby") {
      if (word === "end" && opener) break;
      if (word === "do" || word === "begin" || (word === "then" && opensBlock)) {
        tokens.push(readGroup(source, word === "do" && !opensBlock ? "do" : "block"));
        opensBlock = false;
        continue;
      }
      opensBlock ||= (!last || last.kind === "operator" && last.text !== "|" || word === "def") &&
        /^(?:if|unless|while|until|for|case|def|class|module)$/.test(word);
    }
    if (
      /^for(?:each)?$/.test(word) && last &&
      (isPython ? !is(last, "async") : language.name === "perl" && !is(last, ":"))
    ) {
      token.tokens = tokens.splice(start);
    }
    // `a, b = …` assigns to a list.
    if (word === "=" && isBlock && is(tokens[start + 1], ",") && language.name !== "javascript") {
      tokens.push(group("[", tokens.splice(start)));
    }
    tokens.push(token);
    // Perl needs no `;` after a block.
    if (language.name === "perl" && word === "{" && (spaced || is(last, "("))) start = tokens.length;
  }
  budget.depth--;
  return { kind: "group", text: opener, tokens, at: source.isWhole ? at : undefined };
}

function readPlain(source: Source): Token {
  const next = source.text[source.at];
  if ("([{".includes(next)) {
    source.at++;
    return readGroup(source, next);
  }
  const name = take(source, source.language.identifier)?.[0];
  // Perl's sigil changes with the use of a variable.
  if (name) {
    return {
      kind: "name",
      text: source.language.name === "perl" && name !== "@_" ? name.replace(/^[@%]/, "$").replace("&", "") : name,
    };
  }
  const number = take(source, /\d\w*(?:\.\d+)?/y);
  if (number) return { kind: "opaque", text: number[0] };
  const [operator] = take(
    source,
    /\.\.\.?|[?&]\.|->|::|=>|[=!]~|[=!]==?|\+\+|--|(?:&&|\|\||\?\?|\*\*|<<|[-+*/%.<>:])=?|[^]/y,
  )!;
  return { kind: "operator", text: /^(?:[?&]\.|::)$/.test(operator) ? "." : operator };
}
