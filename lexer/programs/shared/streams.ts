import { derived, joined, UNKNOWN, type Value } from "../../effects/value.ts";
import { splitGlob } from "../../text/paths.ts";
import type { Invocation, ReadOptions } from "../program.ts";

/** What a filter reads: its files one after another, with standard input for `-` or for none. */
export function inputOf(call: Invocation, files = call.operands, options?: ReadOptions): Value {
  if (files.length === 0) {
    // `cat .env | grep PORT` shows no more than `grep PORT .env`.
    const { file } = call.stdin;
    return options?.matching && file?.includes(".env") ? call.read(file, { matching: options.matching }) : call.stdin;
  }
  return joined(files.map((file) => file.text === "-" ? call.stdin : call.read(file, options)), "");
}

/** Writes the content to a file, or prints it where there is none or it is `-`. */
export function outputTo(call: Invocation, file: Value | undefined, content: Value): void {
  if (!file || file.text === "-") call.print(content);
  else call.write(file, { content });
}

/** Prints what variables with this name, or pattern of names, hold. */
export function printVariable(call: Invocation, name: string): void {
  call.print({ text: UNKNOWN, taints: [call.report({ kind: "variable", name, how: "load" })] });
}

/** Unknown text that keeps the input's taints. */
export function transformed(input: Value): Value {
  return derived(UNKNOWN, input);
}

/** Like {@link transformed}, for a script that inserts text. Its longest words are kept, as they may be tokens. */
export function transformedWith(inserted: Value, input: Value): Value {
  const words = inserted.text.split(/[^\w-]/).filter((word) => word.length >= 20 && /\d/.test(word));
  return derived([UNKNOWN, ...words].join("\n"), input, inserted);
}

/** Some of the input's lines. Of a list of paths, that is a list of some of them. */
export function someLinesOf(input: Value, call: Invocation): Value {
  const listing = input.listing ?? input.items?.flatMap(({ pattern, listing }) => {
    if (pattern === undefined) return listing ?? [];
    const { root, glob } = splitGlob(call.run.cwd, pattern);
    return [{ root, only: { glob } }];
  });
  return {
    ...transformed(input),
    listing: listing?.map(({ root, only }) => ({ root, only: { ...only, partial: true } })),
  };
}
