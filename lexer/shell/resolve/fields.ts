import { derivedFromAll, type Value } from "../../effects/value.ts";
import type { Span } from "../../text/span.ts";
import { escapeWildcards, hasWildcard } from "../../text/wildcard.ts";

/** zsh's glob qualifiers, as in `*(.N)`, and bash's extended globs, as in `!(keep)`. */
const QUALIFIER = /(?<=[^?*+@!]|(?:^|[^)])\*)\((?:#q)?[^()|]{1,20}\)$/;
const EXTENDED_GLOB = /[?*+@!]\([^()]*\)/g;

interface Piece {
  text: string;
  /** Its wildcards are live. */
  active: boolean;
  source?: Value;
}

/** Gathers the pieces of one word into the fields that a program receives. */
export class Fields {
  readonly #done: Value[] = [];
  #pieces: Piece[] = [];

  constructor(readonly span: Span | undefined) {}

  add(text: string, active: boolean, source?: Value): void {
    this.#pieces.push({ text, active, source });
  }

  /** Adds the result of an unquoted expansion, which splits at the separators. */
  addSplit(value: Value, separators: string): void {
    if (separators === "" || value.pattern || value.listing) {
      if (value.text !== "") this.add(value.text, true, value);
      return;
    }
    const { text } = value;
    let start = 0;
    let endedByBlank = false;
    for (let at = 0; at <= text.length; at++) {
      if (at < text.length && !separators.includes(text[at])) continue;
      if (at > start) this.add(text.slice(start, at), true, value);
      if (at === text.length) break;
      start = at + 1;
      if (" \t\n".includes(text[at])) {
        endedByBlank ||= this.#pieces.length > 0;
      } else {
        // Two separators other than blanks have an empty field between them.
        if (this.#pieces.length === 0 && !endedByBlank) this.add("", false);
        endedByBlank = false;
      }
      this.end();
      if (!separators.includes(text[start] ?? "")) endedByBlank = false;
    }
  }

  /** Ends the current field, if one has begun. */
  end(): void {
    if (this.#pieces.length === 0) return;
    const pieces = this.#pieces;
    const filled = pieces.length === 1 ? pieces : pieces.filter((piece) => piece.text !== "");
    const sources = pieces.flatMap((piece) => piece.source ?? []);
    const text = pieces.map((piece) => piece.text).join("");
    const whole = filled.length === 1 && filled[0].source?.text === text ? filled[0].source : undefined;
    const field: Value = { ...whole ?? derivedFromAll(text, sources), span: this.span };
    if (pieces.some((piece) => piece.source?.pattern || (piece.active && /[*?[(]/.test(piece.text)))) {
      const pattern = this.pattern().replace(QUALIFIER, "").replace(EXTENDED_GLOB, "*");
      if (hasWildcard(pattern.replace(/\\./gs, ""))) field.pattern = pattern;
    }
    this.#done.push(field);
    this.#pieces = [];
  }

  pattern(): string {
    return this.#pieces
      .map(({ text, active, source }) => source?.pattern ?? (active ? text : escapeWildcards(text)))
      .join("");
  }

  finish(): Value[] {
    this.end();
    return this.#done;
  }
}
