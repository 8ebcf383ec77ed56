import { derived, EMPTY, joined, UNKNOWN } from "../../effects/value.ts";
import type { Invocation, Program, Programs } from "../program.ts";
import { applyDiff, editOf } from "../shared/diffs.ts";
import { inputOf, transformed } from "../shared/streams.ts";
import { sed } from "./sed.ts";

function awk(call: Invocation): void {
  const operands = [...call.operands];
  const script = call.value("-f");
  const code = script ? call.read(script) : call.value("-e") ?? operands.shift() ?? EMPTY;
  const files = operands.filter(({ text }) => !/^\w+=/.test(text));
  const [, regex, name] = /^\s*(?:\/([^/]+)\/|\$1 ?== ?"(\w+)")\s*(?:\{[^{}]*\}\s*)?$/.exec(code.text) ?? [];
  const isPicked = (regex ?? name) !== undefined && !/getline|RS/.test(call.run.words.map(({ text }) => text).join());
  const input = inputOf(call, files, isPicked ? { matching: [regex ?? `^${name}=`] } : undefined);
  for (const [, text, end] of code.text.matchAll(/\bsystem ?\( ?"((?:[^"\\\n]|\\.){0,4096})" ?(\)?)/g)) {
    call.shell(derived(text.replace(/\\(["\\])/g, "$1") + (end ? "" : UNKNOWN), code));
  }
  if (call.values("-i").some(({ text }) => text.startsWith("inplace"))) {
    return files.forEach((file) => call.write(file, { how: "edit", content: code }));
  }
  const printsLines = /(?<!length\()\$(?!1\b)|print\s*(?:[;}]|$)/.test(code.text) || !code.text.trimEnd().endsWith("}");
  const printsValues = printsLines || (code.text.includes("$1") && call.value("-F")?.text !== "=");
  if (script || printsValues) call.print(transformed(input));
}

function patch(call: Invocation): void {
  const [original, named = call.value("-i")] = call.operands;
  const source = named ? call.read(named) : call.stdin;
  const diff = source.file ? call.textOf(source.file) ?? source : source;
  const target = call.value("-o") ?? original;
  if (target) return call.write(target, editOf(diff.text.split("\n"), diff));
  applyDiff(call, diff, call.value("-d") ?? { text: "." }, Number(call.value("-p")?.text ?? -1));
}

function sd(call: Invocation): void {
  const [pattern, content, ...files] = call.operands;
  if (files.length === 0 || call.has("-p")) return call.print(transformed(inputOf(call, files)));
  for (const file of files) call.write(file, { how: "edit", content, replaces: pattern.text });
}

/** A program that changes the files that it is given, as its commands or its input say. */
function editor(options = ""): Program {
  return {
    options,
    dryRun: "--version",
    does(call) {
      const content = joined([call.stdin, ...call.values("-c")], "\n");
      for (const file of call.operands) if (file.text[0] !== "+") call.write(file, { how: "edit", content });
    },
  };
}

/**
 * A formatter that rewrites its files when it has the flag `-w`, or else unless it has `--check`. It picks the files
 * of a folder by its own settings, so only the folder itself counts as written.
 */
function formatter(options: string): Program {
  return {
    options,
    does(call) {
      if (options.startsWith("-w") ? !call.has("-w") : call.has("--check")) return;
      for (const file of call.operands) call.write(file, { how: "edit" });
    },
  };
}

const vi = editor("-c|--cmd= -u= -S= -i=");

/** Programs that change text, in a stream or in place. */
export const programs: Programs = {
  "sed|gsed": sed,
  "awk|gawk|mawk|nawk": {
    options: "-F|--field-separator= -v|--assign= -f|--file= -e|--source= -i|--include=",
    optionsEndAt: 1,
    does: awk,
  },
  patch: {
    options: "-p|--strip= -i|--input= -o|--output= -d|--directory= -r|--reject-file= -F|--fuzz= -z= -C|--check",
    dryRun: "--check",
    does: patch,
  },
  sd: { options: "-p|--preview -f|--flags= -n=", does: sd },
  "vim|vi|nvim|ex": vi,
  ed: editor("-p="),
  nano: editor(),
  emacs: editor("--eval= -l|--load= -f|--funcall="),
  dos2unix: editor(),
  unix2dos: editor(),
  prettier: formatter("-w|--write --config= --ignore-path= --parser= --plugin= --log-level="),
  gofmt: formatter("-w -r="),
  shfmt: formatter("-w|--write -i|--indent="),
  "clang-format": formatter("-w|-i --style="),
  black: formatter("--check|--diff -l|--line-length= -t|--target-version= -c|--code= --config= --exclude="),
  rustfmt: formatter("--check --edition= --config= --config-path="),
};
