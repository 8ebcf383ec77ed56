const NEWLINE = 10;

/** Cuts a stream of bytes into lines of text. */
export class Lines {
  readonly #decoder = new TextDecoder();
  #started: Uint8Array[] = [];

  /** The lines that these bytes complete. The caller may reuse the bytes. */
  of(bytes: Uint8Array): string[] {
    const end = bytes.lastIndexOf(NEWLINE);
    const lines = end < 0 ? [] : this.#decoder.decode(this.#joinedWith(bytes.subarray(0, end))).split("\n");
    if (end + 1 < bytes.length) this.#started.push(bytes.slice(end + 1));
    return lines;
  }

  #joinedWith(last: Uint8Array): Uint8Array {
    if (this.#started.length === 0) return last;
    const parts = [...this.#started.splice(0), last];
    const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole;
  }
}
