import type { ShellSyntaxError } from "../../effects/syntax-error.ts";
import { LimitError, LIMITS } from "../../runtime/limits.ts";
import { readProgram } from "./lists.ts";
import type { Block } from "./nodes.ts";
import { Scanner } from "./scanner.ts";

interface Outcome {
  block: Block;
  error?: ShellSyntaxError;
  mismatches: number;
}

/**
 * Parses bash, or else zsh.
 *
 * @throws {ShellSyntaxError} for text that is neither.
 * @throws {LimitError} for text that is too long or too deeply nested.
 */
export function parse(text: string): Block {
  const { block, error } = readEither(text);
  if (error) throw error;
  return block;
}

/** The complete top-level statements before the first syntax error: a shell runs a script up to there. */
export function parsePrefix(text: string): Block {
  return readEither(text).block;
}

function readEither(text: string): Outcome {
  if (text.length > LIMITS.textLength) throw new LimitError("textLength", "characters of shell text");
  const bash = read(text, false);
  if (!bash.mismatches) return bash;
  const zsh = read(text, true);
  if (zsh.error) return bash.error && zsh.block.length > bash.block.length ? zsh : bash;
  return bash.error || zsh.mismatches < bash.mismatches ? zsh : bash;
}

function read(text: string, zsh: boolean): Outcome {
  const scanner = new Scanner(text, { zsh, depth: 0, nodes: 0, mismatches: 0 });
  const block: Block = [];
  const error = scanner.tolerate(() => readProgram(scanner, block));
  return { block, error, mismatches: scanner.state.mismatches };
}
