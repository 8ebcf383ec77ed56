import { dirname, type FileEffect, isInside, quoted, resolvePath } from "../../lexer/mod.ts";
import { leadOf } from "./path-uses.ts";
import { literalOf } from "./quoting.ts";
import { escapedAt, type Splice } from "./splice.ts";

/** Finds where a command spells out its paths, and points them elsewhere. */
export class Spellings {
  #assignments?: Map<string, number[]>;

  constructor(readonly command: string, readonly cwd: string) {}

  /** The splices that put `folder` in front of a use's path. None if the path is not written out. */
  moving(use: FileEffect, folder: string): Splice[] {
    const { command } = this;
    const { path, by, word, span = word.span } = use;
    if (use.chain || !span) return [];
    const raw = command.slice(span.start, span.end);
    const at = (start: number, text: string, end = start): Splice[] => [{
      start,
      end,
      text: escapedAt(command, { start, end: Math.max(end, start + 1) }, by, text),
    }];
    const isShellWord = !by || /[<>=|&!][ \t]*$/.test(command.slice(Math.max(0, span.start - 20), span.start)) ||
      by?.words.some((each) => each.span?.start === span.start && each.span.end === span.end);
    const literal = isShellWord ? literalOf(raw) : undefined;
    if (literal !== undefined) {
      const lead = leadOf(literal);
      const text = literal.slice(lead.length);
      const whole = resolvePath(by?.cwd ?? this.cwd, text);
      // `cp a /tmp/out` names the folder of what it writes.
      const namesPath = use.only ? isInside(whole, path) : whole === path || whole === dirname(path);
      const bracesPath = text.includes("{") && path.startsWith(text.slice(0, text.indexOf("{")));
      const isPlain = text[0] === "/" && !/\/\.\.(?:\/|$)/.test(text);
      if ((namesPath || bracesPath) && isPlain && raw.startsWith(lead)) {
        return at(span.start + lead.length, quoted(folder));
      }
      if (namesPath && !word.pattern && !raw.includes("{")) {
        return at(span.start, quoted(lead + folder + whole + (text.endsWith("/") ? "/" : "")), span.end);
      }
    }
    if (isShellWord && raw.includes("$")) return this.#assigning(path).flatMap((start) => at(start, quoted(folder)));
    // In another language's code, only a folder without special characters is sure to stay text.
    if (quoted(folder) !== folder) return [];
    return ["'", '"'].flatMap((quote) => {
      const found = raw.split(quote + path + quote).slice(0, -1);
      let start = span.start - path.length - 1;
      return found.map((before) => ({ start: start += before.length + path.length + 2, end: start, text: folder }));
    });
  }

  /** Where a variable is given this path. */
  #assigning(path: string): number[] {
    if (!this.#assignments) {
      this.#assignments = new Map();
      for (const { 0: whole, 1: value, index } of this.command.matchAll(/\w=(["']?\/[^\s;&|()<>]*)/g)) {
        const assigned = resolvePath("/", literalOf(value) ?? "");
        if (!this.#assignments.has(assigned)) this.#assignments.set(assigned, []);
        this.#assignments.get(assigned)!.push(index + whole.length - value.length);
      }
    }
    return this.#assignments.get(path) ?? [];
  }
}
