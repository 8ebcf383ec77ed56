import { readCommand } from "./commands.ts";
import type { Block, Command, Pipeline, Statement } from "./nodes.ts";
import { skipLines } from "./redirections.ts";
import type { Scanner } from "./scanner.ts";

/** Reads all of the text into `block`, which keeps the complete statements if an error follows. */
export function readProgram(scanner: Scanner, block: Block): void {
  readBlock(scanner, block);
  if (scanner.next) scanner.unexpected();
}

/**
 * Reads statements up to whatever cannot go on with them, such as `)`, `;;` or `fi`. zsh's `foreach` adds `end` to
 * those as its `closer`.
 */
export function readBlock(scanner: Scanner, block: Block = [], closer?: string): Block {
  return scanner.nested(() => {
    while (skipLines(scanner) && !endsBlock(scanner) && !(closer && scanner.keyword() === closer)) {
      const statement = readStatement(scanner);
      const separated = readSeparator(scanner, statement);
      if (!separated && scanner.next && scanner.state.depth === 1) scanner.unexpected();
      block.push(statement);
      if (!separated) break;
    }
    return block;
  });
}

/** Whether what follows closes a list, and so cannot start a command. */
export function endsBlock(scanner: Scanner): boolean {
  if (scanner.next === ")" || scanner.next === ";") return true;
  return "tefdi}]".includes(scanner.next) && /^(?:then|elif|else|fi|do|done|esac|in|\}|\]\])$/.test(scanner.keyword());
}

function readSeparator(scanner: Scanner, statement: Statement): boolean {
  const next = scanner.skipBlanks();
  if (next !== "&") return next === "\n" || eatSemicolon(scanner);
  statement.background = true;
  scanner.take(scanner.state.zsh ? /&[!|]?(?:[ \t]*;(?![;&|]))?/y : /&(?:!(?=[ \t]*(?:[\n;#]|$))(?:[ \t]*;)?)?/y);
  return true;
}

/** Consumes a `;` that is not part of a `case` arm's ending. */
export function eatSemicolon(scanner: Scanner): boolean {
  return scanner.skipBlanks() === ";" && !!scanner.take(/;(?![;&|])/y);
}

export function readStatement(scanner: Scanner): Statement {
  const pipelines = [readPipeline(scanner)];
  for (let after: Pipeline["after"]; (after = scanner.eat("&&") ? "&&" : scanner.eat("||") ? "||" : undefined);) {
    skipLines(scanner);
    const pipeline = readPipeline(scanner);
    pipeline.after = after;
    pipelines.push(pipeline);
  }
  return { start: pipelines[0].start, end: pipelines[pipelines.length - 1].end, pipelines, background: false };
}

function readPipeline(scanner: Scanner): Pipeline {
  const start = scanner.at;
  let negated = false;
  for (;; scanner.count()) {
    if (scanner.eatKeyword("!")) negated = !negated;
    else if (scanner.eatKeyword("time")) scanner.take(/(?:[ \t]+-p(?![^ \t\n;]))?(?:[ \t]+--(?![^ \t\n;]))?/y);
    else break;
  }
  const commands: Command[] = [];
  if (scanner.at > start && scanner.sees(/[\n;)]|$/y)) {
    commands.push({ type: "simple", ...scanner.span(scanner.at), assignments: [], words: [], redirections: [] });
  } else commands.push(readCommand(scanner));
  while (scanner.skipBlanks() === "|" && scanner.take(/\|(?!(?:\\\n)?\|)&?/y)) {
    skipLines(scanner);
    commands.push(readCommand(scanner));
  }
  return { start: scanner.origin(start), end: commands[commands.length - 1].end, negated, commands };
}

export function statementOf(command: Command, background = false): Statement {
  const { start, end } = command;
  return { start, end, pipelines: [{ start, end, negated: false, commands: [command] }], background };
}

export function opensCompound(keyword: string): boolean {
  return " if for foreach select while until repeat case [[ ".includes(` ${keyword} `);
}
