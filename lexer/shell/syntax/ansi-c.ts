const LETTERS = "abeEfnrtv\\'\"?";
const MEANINGS = "\x07\b\x1b\x1b\f\n\r\t\v\\'\"?";

/** Decodes the inside of `$'…'`. As in bash, a NUL ends the text. */
export function decodeAnsiC(text: string): string {
  const escapes = /(?:\\(?:[0-7]{1,3}|x[\da-fA-F]{1,2})){1,4096}|\\(?:u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|c\\\\|c?[^])/g;
  let decoded = "";
  let at = 0;
  for (const match of text.matchAll(escapes)) {
    const meaning = decodeEscape(match[0]);
    decoded += text.slice(at, match.index) + meaning.split("\0", 1)[0];
    if (meaning.includes("\0")) return decoded;
    at = match.index + match[0].length;
  }
  return decoded + text.slice(at);
}

function decodeEscape(escape: string): string {
  const kind = escape[1];
  const rest = escape.slice(2);
  if (/[0-7]/.test(kind) || (kind === "x" && rest)) {
    // A run of bytes may spell one character.
    const bytes = escape.split("\\").slice(1).map((byte) => byte[0] === "x" ? Number(`0${byte}`) : parseInt(byte, 8));
    return new TextDecoder().decode(new Uint8Array(bytes));
  }
  if (!rest) return MEANINGS[LETTERS.indexOf(kind)] ?? escape;
  if (kind === "c") return rest === "?" ? "\x7f" : String.fromCharCode(rest.charCodeAt(0) & 31);
  const code = parseInt(rest, 16);
  return code > 0x10ffff ? "\uFFFD" : String.fromCodePoint(code);
}
