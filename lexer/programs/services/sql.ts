import type { QueryEffect } from "../../effects/effect.ts";
import { displayed, UNKNOWN } from "../../effects/value.ts";
import { LimitError, LIMITS } from "../../runtime/limits.ts";

/**
 * One statement, spelled as `QueryEffect` has it, or a line for the client itself, such as `\i file` or `.read file`.
 */
export interface Statement {
  text: string;
  /** Counted from 0. */
  line: number;
  isClientCommand?: boolean;
}

/** In `mysql`, a backslash escapes in strings and `#` starts a comment. `javascript` is for MongoDB's shell. */
export type Dialect = "standard" | "mysql" | "javascript";

interface Token extends Statement {
  /** What a string holds. */
  content?: string;
}

const MOST_INSERT_TOKENS = 1000;
const WORD = /[\w$.@\0\u0080-\uffff]+/y;
const DOLLAR_QUOTE = /\$(?:[a-z_]\w{0,63})?\$/iy;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

function* tokensOf(text: string, dialect: Dialect, line: number): Generator<Token> {
  const isScript = dialect === "javascript";
  const after = (closer: string, from: number): number => {
    const found = text.indexOf(closer, from);
    return found === -1 ? text.length : found + closer.length;
  };
  let startsLine = true;
  let previous = ";";
  for (let at = 0, end; at < text.length; at = end) {
    const character = text[at];
    const pair = text.slice(at, at + 2);
    let token: Token | undefined;
    let match;
    if (character <= " " && character !== "\0" || character === "\ufeff") end = at + 1;
    else if (pair === (isScript ? "//" : "--") || (character === "#" && dialect === "mysql")) end = after("\n", at);
    // MySQL runs what stands in a versioned comment.
    else if (dialect === "mysql" && (match = matchAt(/\/\*!\d*|\*\//y, text, at))) end = at + match.length;
    else if (pair === "/*") end = after("*/", at + 2);
    else if (!isScript && (character === "\\" || (character === "." && startsLine && previous === ";"))) {
      // `\G` and `\g` only end a statement.
      end = /^\\g\b/i.test(text.slice(at, at + 3)) ? at + 2 : after("\n", at);
      token = { text: text.slice(at, end).trim(), line, isClientCommand: true };
    } else if (dialect === "mysql" && previous === ";" && (match = matchAt(/source\s[^;\n]+/iy, text, at))) {
      end = at + match.length;
      token = { text: `\\i${match.slice("source".length)}`, line, isClientCommand: true };
    } else if ("'\"`".includes(character)) {
      const escapes = dialect !== "standard" || (previous === "E" && character === "'");
      for (end = at + 1; end < text.length; end++) {
        if (escapes && text[end] === "\\") end++;
        else if (text[end] === character && text[++end] !== character) break;
      }
      const content = text.slice(at + 1, end - 1).replaceAll(character + character, character);
      const isName = !isScript && (character === "`" || (character === '"' && dialect === "standard"));
      token = isName
        ? { text: content.toUpperCase().replace(/[^\w\0]|^(?=WHERE$)/g, "_"), line }
        : { text: "?", line, content };
    } else if (character === "$" && dialect === "standard" && (match = matchAt(DOLLAR_QUOTE, text, at))) {
      end = after(match, at + match.length);
      token = { text: "?", line, content: text.slice(at + match.length, end - match.length) };
    } else {
      match = matchAt(WORD, text, at) ?? character;
      end = at + match.length;
      const word = match.toUpperCase();
      token = { text: word === "GO" && startsLine ? ";" : word, line };
      // The rows that follow `COPY … FROM stdin;` are data.
      if (word === ";" && previous === "STDIN") end = after("\n\\.", at);
    }
    if (token) {
      yield token;
      previous = token.isClientCommand ? ";" : token.text;
      startsLine = false;
    }
    for (let each = at; each < end; each++) {
      if (text[each] !== "\n") continue;
      line++;
      startsLine = !token || !!token.isClientCommand;
    }
  }
}

/**
 * The statements that a text would run. A subquery is a statement of its own, and `( ? )` in the one around it, so a
 * `WHERE` in a statement is always that statement's.
 */
export function statementsOf(text: string, dialect: Dialect, firstLine = 0, depth = 0): Statement[] {
  const statements: Statement[] = [];
  let tokens: Token[] = [];
  let openers: number[] = [];
  /** The open `BEGIN` and `CASE` blocks of a routine's body, which is stored and not run. */
  let blocks = 0;
  const add = (words: Token[]): void => {
    const run = dialect === "javascript" ? words : words.slice(startOf(words, depth > 0));
    if (run.length === 0) return;
    const code = /^(?:DO|EXECUTE)$/.test(run[0].text) && depth < 2 && run.find(({ content }) => content);
    const rest = code && run.some(({ text }) => text === "|") ? UNKNOWN : "";
    if (code) {
      for (const inner of statementsOf(code.content + rest, dialect, code.line, depth + 1)) statements.push(inner);
    }
    const spelled = run.map((token) => token.text).join(" ").replaceAll(" .", ".").replaceAll(". ", ".");
    statements.push({ text: displayed(spelled), line: run[0].line });
    if (statements.length > LIMITS.nodes) throw new LimitError("nodes", "database statements");
  };
  for (const token of tokensOf(text, dialect, firstLine)) {
    const word = token.text;
    if (token.isClientCommand || (word === ";" && blocks <= 0)) {
      add(tokens);
      if (token.isClientCommand) statements.push(token);
      tokens = [];
      openers = [];
      blocks = 0;
      continue;
    }
    // The rows of a dump are of no interest, and may be countless.
    if (tokens.length > MOST_INSERT_TOKENS && tokens[0].text === "INSERT") continue;
    if (tokens.length > LIMITS.nodes) throw new LimitError("nodes", "tokens in one database statement");
    if (tokens[0]?.text === "CREATE") {
      const followsEnd = tokens.at(-1)!.text === "END";
      if (followsEnd && /^(?:IF|LOOP|WHILE|REPEAT)$/.test(word)) blocks++;
      else if (word === "END") blocks--;
      else if (!followsEnd && (word === "BEGIN" || word === "CASE")) blocks++;
    }
    if (word === "(") openers.push(tokens.length + 1);
    const start = word === ")" ? openers.pop() : undefined;
    if (start && /^(?:SELECT|WITH|INSERT|UPDATE|DELETE)$/.test(tokens[start]?.text)) {
      const inner = tokens.splice(start, Infinity, { text: "?", line: token.line });
      if (!/^(?:CREATE|EXPLAIN)$/.test(tokens[0].text)) add(inner);
    }
    tokens.push(token);
  }
  add(tokens);
  return statements;
}

/** The effects of a text that goes straight to a database, and not through a client with commands of its own. */
export function queriesIn(text: string, dialect: Dialect): QueryEffect[] {
  return persistent(statementsOf(text, dialect)).filter(({ isClientCommand }) => !isClientCommand)
    .map(({ text }) => ({ kind: "query", statement: text }));
}

/** Where the statement proper starts: after a `WITH` list, `EXPLAIN ANALYZE`, or a block's control words. */
function startOf(tokens: Token[], isInBlock: boolean): number {
  const first = tokens[0]?.text;
  const isLedInto = first === "WITH" ||
    (first === "EXPLAIN" && tokens.slice(1, 6).some(({ text }) => text === "ANALYZE")) ||
    (/^(?:BEGIN|IF|ELSIF|ELSE|FOR|FOREACH|WHILE|LOOP)$/.test(first) && (isInBlock || first === "IF"));
  const verb = /^(?:SELECT|INSERT|UPDATE|DELETE|DROP|TRUNCATE|ALTER|EXECUTE)$/;
  return isLedInto ? Math.max(0, tokens.findIndex(({ text }) => verb.test(text))) : 0;
}

/**
 * Leaves out the statements with no lasting effect: row changes that are rolled back, and work on the text's own
 * tables.
 */
export function persistent(statements: Statement[]): Statement[] {
  const temporary = new Set<Statement>();
  const created = new Set<string>();
  let pending: Statement[] | undefined;
  for (const statement of statements) {
    const { text } = statement;
    const [, made] = /^CREATE (?:(?:TEMP|TEMPORARY|UNLOGGED) )?(?:TABLE|DATABASE|SCHEMA) (?!IF )(\S+)/.exec(text) ?? [];
    const [, changed] =
      /^(?:DROP \w+ (?:IF EXISTS )?|TRUNCATE (?:TABLE )?|DELETE FROM |UPDATE )(\S+)(?: [^,]|$)/.exec(text) ?? [];
    if (made) created.add(made);
    else if (created.has(changed)) temporary.add(statement);
    else if (/^(?:BEGIN|START TRANSACTION)/.test(text)) pending = [];
    else if (/^(?:DELETE|UPDATE) /.test(text)) pending?.push(statement);
    else if (/^(?:ROLLBACK(?! TO )|COMMIT|END$)/.test(text)) {
      if (text[0] === "R") pending?.forEach((each) => temporary.add(each));
      pending = undefined;
    }
  }
  return statements.filter((statement) => !temporary.has(statement));
}
