import {
  type Command,
  type Effect,
  type FileEffect,
  isFileEffect,
  isKnown,
  parse,
  resolvePath,
  type Run,
  splitGlob,
  type Value,
  type Word,
} from "../../lexer/mod.ts";
import { literalOf } from "./quoting.ts";

const LONGEST_PATH = 4096;
/** The words of these are only text, unless the resolver finds that one names a file. */
const TAKES_TEXT = /^(?:echo|printf|[ef]?grep|rg)$/;
const MESSAGE_FLAG = /^(?:-\w*m|-[Sbt]|--message|--grep|--body|--title)$/;

/** What stands before the path in a word: `--out=`, `of=`, `file=@`, `@`, `-o`. */
export function leadOf(word: string): string {
  return /^(?:[\w.-]+=@?|@|-[a-z](?=\/))?/i.exec(word)![0];
}

/** Whether the call gives the path from its working folder. */
export function isRelative({ word: { text } }: FileEffect): boolean {
  return text[leadOf(text).length] !== "/";
}

/**
 * Every use of a path on this machine, in order. A word that no program's table explains may name a file all the same,
 * so it is listed as a read. Words whose time of use is not known come last.
 */
export function pathUses(effects: Effect[], command = ""): FileEffect[] {
  const isUse = (effect: Effect): effect is FileEffect =>
    isFileEffect(effect) && !effect.remote && !effect.ifUnset && effect.path.length <= LONGEST_PATH &&
    isKnown(effect.path);
  const explained = new Set<number | undefined>();
  for (const effect of effects) {
    if (effect.chain) continue;
    if (isFileEffect(effect) && (effect.remote || isUse(effect))) explained.add(effect.word.span?.start);
    else if (effect.kind === "run" && effect.remote) effect.words.forEach(({ span }) => explained.add(span?.start));
  }
  const readOf = (word: Value, by?: Run): FileEffect[] => {
    if (word.text.length > LONGEST_PATH || explained.has(word.span?.start)) return [];
    const lead = leadOf(word.text).length;
    const cwd = by?.cwd ?? "/";
    const { root, glob } = word.pattern ? splitGlob(cwd, word.pattern.slice(lead)) : { root: "", glob: "" };
    const path = root || resolvePath(cwd, word.text.slice(lead));
    const only = glob ? { glob } : undefined;
    return isKnown(path) ? [{ kind: "read", how: "load", path, only, word, span: word.span, by }] : [];
  };

  const settings = new Map<Value, Run>();
  const uses = effects.flatMap((effect) => {
    if (effect.kind !== "run" || effect.chain || effect.remote) return isUse(effect) ? [effect] : [];
    for (const value of effect.environment.values()) if (value.text[0] === "/") settings.set(value, effect);
    return pathWords(effect).flatMap((word) => readOf(word, effect));
  });
  return uses.concat(
    [...settings].flatMap(([value, run]) => readOf(value, run)),
    shellsOwnPaths(command).flatMap((word) => readOf(word)),
  );
}

/** The words of a command that are not mere text. */
export function pathWords({ program, words, operands, subcommands }: Run): Value[] {
  if (TAKES_TEXT.test(program)) return [];
  const isMessage = (index: number): boolean =>
    (program === "git" || program === "gh") && MESSAGE_FLAG.test(words[index - 1]?.text ?? "");
  const verbs = operands.slice(0, subcommands.length);
  return words.filter((word, index) =>
    (index > 0 || word.text.includes("/")) && !isMessage(index) && !verbs.includes(word)
  );
}

/** The absolute paths in tests and in the lists of loops, which have no effects. */
function shellsOwnPaths(command: string): Value[] {
  const found: Value[] = [];
  const textOf = ({ start, end }: Word): string => literalOf(command.slice(start, end)) ?? "";
  const visit = (node: unknown): void => {
    if (typeof node !== "object" || node === null) return;
    const { type, words = [] } = node as Pick<Command, "type"> & { words?: Word[] };
    const isTest = type === "test" || (words.length > 0 && /^(?:\[|test)$/.test(textOf(words[0])));
    words.forEach((word, index) => {
      const isPath = type === "for" ||
        (isTest && index > 0 && /^-(?:[a-mo-yA-Z]|[no]t|ef)$/.test(textOf(words[index - 1])));
      const text = isPath ? textOf(word) : "";
      if (text[0] === "/") found.push({ text, pattern: /[*?]/.test(text) ? text : undefined, span: word });
    });
    Object.values(node).forEach(visit);
  };
  if (command.includes("/") && /\[|\b(?:test|for) /.test(command)) visit(parse(command));
  return found;
}
