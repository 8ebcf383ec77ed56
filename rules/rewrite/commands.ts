import { type Effect, quoted, resolvePath, type Run } from "../../lexer/mod.ts";
import type { Folders } from "../examples/example-host.ts";
import { wordsOf } from "../match/commands.ts";
import { literalOf } from "./quoting.ts";
import { escapedAt, type Splice, spliced } from "./splice.ts";

/** The words of a `program` or `prefix`. `~/` is the home folder, and a program's relative path is from the project. */
export function insertedWords(text: string, { home, project }: Folders): string[] {
  return wordsOf(text).map((word, index) =>
    word.startsWith("~/") ? home + word.slice(1) : index === 0 && word.includes("/") ? resolvePath(project, word) : word
  );
}

/**
 * The command with `words` in front of each matched command, or in place of its program. Nothing if one of them is not
 * written out in the command. Scripts, other machines and commands that already have the words are left alone.
 */
export function withWords(command: string, matched: Effect[], words: string[], replaces: boolean): string | undefined {
  const text = words.map(quoted).join(" ");
  const hasWords = (run: Run | undefined): boolean =>
    run !== undefined && (words.every((word, index) => run.words[index]?.text === word) || hasWords(run.by));
  const splices: Splice[] = [];
  for (const effect of matched) {
    const run = effect.kind === "run" ? effect : effect.by;
    if (!run || run.chain || run.remote || hasWords(run)) continue;
    const [{ span, text: program }] = run.words;
    if (!span || literalOf(command.slice(span.start, span.end)) !== program) return undefined;
    const inserted = escapedAt(command, span, run.by, text);
    if (replaces) splices.push({ ...span, text: inserted });
    else splices.push({ start: span.start, end: span.start, text: `${inserted} ` });
  }
  return spliced(command, splices);
}
