import { displayed, isKnown, MAYBE_EMPTY, UNKNOWN, type Value } from "../../effects/value.ts";
import type { ChildOptions } from "../../programs/program.ts";
import { lineCounter } from "../../text/lines.ts";
import { shortPath } from "../../text/paths.ts";
import { parsePrefix } from "../syntax/parse.ts";
import { pathOf, textOf } from "./files.ts";
import { deeper, type Frame, originOf, type Source, type Status } from "./frame.ts";
import { Shell } from "./shell.ts";
import { runBlock, runToExit } from "./statements.ts";

type Location = NonNullable<ChildOptions["source"]>;

/** A step of a chain is cut here, far past what is shown of it, since a secret that is cut is not recognised. */
const LONGEST_STEP = 2000;
const MOST_SELF_CALLS = 8;

/** Records the commands whose output is run as code: `eval "$(curl …)"`, but not `eval "x=$(curl …)"`. */
export function noteCodeOrigin(code: Value, { by }: Frame): void {
  const isWhole = isKnown(code.text) || code.text.split("\n").some((line) => line.trim() === UNKNOWN);
  if (by && code.from?.length && isWhole) by.codeFrom = [...by.codeFrom ?? [], ...code.from];
}

/** Runs shell text in the frame's shell. With `toExit`, the shell then exits. */
export function runCode(
  code: Value,
  frame: Frame,
  { place, toExit }: { place?: Location; toExit?: boolean } = {},
): Status {
  if (code.file && !place) {
    // The file was read here, even if its text is run elsewhere.
    const text = textOf(code.file, { ...frame, remote: undefined });
    return text && runText(text, code.file, frame, toExit);
  }
  const inner = place ? entering(place, frame, code.text) : deeper(frame, { source: sourceOf(code, frame) });
  if (!inner) return undefined;
  frame.trace.spend("expandedLength", 8 * code.text.length);
  // A shell runs the lines before a syntax error.
  const block = parsePrefix(code.text);
  return (toExit ? runToExit : runBlock)(block, { ...inner, choice: undefined });
}

/** Runs a file's text, and returns whether that text is known. */
export function runFile(word: Value, frame: Frame, toExit = false): boolean {
  const code = textOf(word, frame);
  if (code) runText(code, pathOf(word, frame), frame, toExit);
  return code !== undefined && isKnown(code.text);
}

function runText(code: Value, file: string, frame: Frame, toExit?: boolean): Status {
  noteCodeOrigin(code, frame);
  const text = code.text.replaceAll("\r\n", "\n");
  if (file.startsWith("/dev/")) return runCode({ ...code, text }, frame, { toExit });
  return runCode({ ...code, text }, frame, { place: { file, line: 1 }, toExit });
}

/** The frame of a new shell, which inherits only the folder and the environment. */
export function inNewShell(frame: Frame, parameters: Value[] | undefined): Frame {
  const shell = new Shell(frame.shell.directory, frame.shell.environment);
  shell.trustsVariables = frame.shell.trustsVariables;
  shell.mayBeZsh = frame.by?.program === "zsh";
  if (parameters?.length) {
    shell.parameters = parameters;
    shell.set("BASH_SOURCE", { elements: [parameters[0]] });
  }
  return { ...frame, shell, locals: undefined, active: frame.active.filter((key) => !key.endsWith("()")) };
}

/** The frame inside a followed file; nothing if that place is being followed already. */
export function entering({ file, line, name }: Location, frame: Frame, text = ""): Frame | undefined {
  const { trace, source: outer, by } = frame;
  // A script may call itself with other arguments, as a dispatcher does.
  const place = `${file}#${name ?? line}`;
  const call = `${place} ${name ? "" : frame.shell.parameters.map((word) => word.text).join(" ")}`;
  let visits = 0;
  for (const other of frame.active) {
    if (other === call || (other === place && ++visits > MOST_SELF_CALLS)) return undefined;
  }
  trace.spend("commands", 4);
  if (!trace.followed.has(file)) trace.spend("followedFiles", 1);
  trace.followed.add(file);

  const caller = displayed(by?.words.map((word) => word.text).join(" ") ?? "").slice(0, LONGEST_STEP);
  const chain = !outer.chain
    ? [caller]
    : !outer.named
    ? originOf(frame, undefined).chain!
    : name
    ? [...outer.chain, caller]
    : outer.chain;
  const label = shortPath(file, trace.host);
  const lineAt = lineCounter(text);
  const source: Source = {
    span: outer.chain ? outer.span : by?.span,
    chain,
    named: line === undefined,
    preexisting: !trace.written.has(file),
    placeAt: (offset) => line === undefined ? label + (name ? `#${name}` : "") : `${label}:${line + lineAt(offset)}`,
  };
  const preexisting = frame.preexisting || source.preexisting;
  return deeper(frame, { source, at: 0, preexisting, active: [...frame.active, place, call] });
}

function sourceOf(code: Value, { source, at, trace, by }: Frame): Source {
  const { text, taints, from } = code;
  // With several unknown parts, it is not known which one has the taints.
  const hasOneUnknown = !isKnown(text) && displayed(text).split("…", 3).length === 2;
  const unknownPart = code.unknownPart ??
    (hasOneUnknown ? { text: text.includes(UNKNOWN) ? UNKNOWN : MAYBE_EMPTY, taints, from } : undefined);
  if (source.chain) return { ...source, unknownPart, placeAt: () => source.placeAt!(at) };
  const span = code.span ?? by?.span;
  const found = span ? trace.command.slice(span.start, span.end).indexOf(code.text.trimEnd()) : -1;
  return { span, unknownPart, offset: found === -1 ? undefined : span!.start + found };
}
