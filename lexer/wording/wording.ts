import type { Flag, Run } from "../effects/effect.ts";
import type { FileTexts } from "../effects/file-texts.ts";
import { isKnown, type Value } from "../effects/value.ts";
import { parseArguments } from "../programs/arguments.ts";
import { findProgram } from "../programs/mod.ts";
import { globalsOf } from "../programs/shared/repository.ts";
import { resolvePath } from "../text/paths.ts";

/**
 * The texts that a command gives to a commit, tag, pull request, issue, release or branch. Any part may be `UNKNOWN`.
 */
export interface Wording {
  title?: string;
  /** All of a commit's or tag's message; the body of anything else. */
  message?: string;
  /** Git adds a `Signed-off-by` line to the message. */
  isSignedOff?: boolean;
  newBranches?: string[];
}

/** A command, with the texts of its flags worked out. */
export class Command {
  /** Its subcommands, such as `pr create`. */
  readonly name: string;
  /** The operands after them. */
  readonly operands: string[];
  /** Without git's own, since `git -C app branch` copies no branch. */
  readonly flags: Flag[];

  constructor(readonly run: Run, readonly files: FileTexts) {
    this.name = run.subcommands.map(([name]) => name).join(" ");
    this.operands = run.operands.slice(run.subcommands.length).map(({ text }) => text);
    const globals = run.program === "git" ? run.words.slice(0, globalsOf(run).end) : [];
    this.flags = run.flags.slice(parseArguments(globals, findProgram(run.program).program).flags.length);
  }

  has(...flags: string[]): boolean {
    return this.flags.some(({ names, isOff }) => !isOff && names.some((name) => flags.includes(name)));
  }

  values(flag: string): Value[] {
    return this.flags.flatMap(({ names, value }) => value && names.includes(flag) ? value : []);
  }

  texts(flag: string): string[] {
    return this.values(flag).map((value) => this.files.filledIn(value));
  }

  text(flag: string): string | undefined {
    return this.texts(flag).at(-1);
  }

  /** The text of the file that a flag names. */
  fileText(flag: string): string | undefined {
    const file = this.values(flag).at(-1);
    return file && this.read(file);
  }

  read({ text, stream }: Value): string {
    const { run, files } = this;
    if (stream) return files.filledIn(stream);
    if (/^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/.test(text)) return files.filledIn(run.stdin);
    return files.readBy(run, resolvePath(run.program === "git" ? globalsOf(run).cwd : run.cwd, text));
  }
}

/** A message as git stores it, without spare spaces and empty lines. Its first line is its title. */
export function commitWording(text: string): Wording {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const message = lines.filter((line, index) => line !== "" || lines[index - 1]).join("\n").trimEnd();
  return { title: message.split("\n", 1)[0], message };
}

/** The branch that a ref names, if it may name one. A short name is taken for a branch. */
export function branchOfRef(ref: string): string[] {
  if (ref.startsWith("refs/heads/")) return [ref.slice("refs/heads/".length)];
  return ref === "" || ref === "HEAD" || ref.startsWith("refs/") || !isKnown(ref[0]) ? [] : [ref];
}
