import { decodeAnsiC } from "../shell/syntax/ansi-c.ts";
import { count, group, readGroup, type Source, take, type Token, tokenize } from "./tokens.ts";

/**
 * Reads a string, heredoc, regular expression or any other quoted form into `tokens`, and says whether there was one.
 * A form that does something, such as backquotes, becomes a call.
 */
export function readQuoted(source: Source, tokens: Token[], last: Token | undefined, spaced: boolean): boolean {
  const { language, text, at } = source;
  const add = (token: Token): boolean => tokens.push({ ...token, spaced, at: source.isWhole ? at : undefined }) > 0;
  const addCall = (name: string, ...parts: Token[]): boolean =>
    add({ kind: "name", text: name }) && tokens.push(group("(", parts)) > 0;
  // After a name, `a /b` and `a %w` start an argument, while `a / b` and `$a /b` divide.
  const wantsValue = !last || last.kind === "operator" ||
    (last.kind === "name" && spaced && last.text[0] !== "$" && text[at + 1] !== " " &&
      (language.bareCalls || last.text === "return"));

  const quote = (text[at] !== "%" || wantsValue) && take(source, language.quote);
  if (quote) {
    const [opening, prefix, opener] = quote;
    if (/^(?:[msy]|tr|qr|%r)$/.test(prefix)) {
      readString(source, opener, "'");
      let replacement: Token | undefined;
      if (/^[sty]/.test(prefix)) {
        replacement = readString(source, closerOf(opener) === opener ? opener : take(source, /\s*(.?)/y)![1], '"');
      }
      take(source, /[a-z]*/y);
      return prefix === "s" ? addCall("s///", replacement!) : add({ kind: "opaque", text: "" });
    }
    const string = readString(source, opener, opening);
    if (/^[%q][wWi]/.test(prefix)) {
      const words = string.tokens!.map((piece) => piece.kind === "text" ? piece.text : "\0").join("").match(/\S+/g);
      return add(group("[", (words ?? []).flatMap((word) => [literal(word), { kind: "operator", text: "," }])));
    }
    return language.bareCalls && (opener === "`" || prefix[1] === "x") ? addCall("`", string) : add(string);
  }
  if (language.name === "python") return false;
  if (wantsValue && take(source, /\/(?:\\.|\[(?:\\.|[^\]\n\\]){0,200}\]|[^/\n\\[]){0,500}\/[a-z]*/y)) {
    return add({ kind: "opaque", text: "" });
  }
  if (!language.bareCalls) return false;
  const heredoc = take(source, /<<([~-]?)(?:(["'])(\w{1,80})\2|([A-Z_]\w{0,80}))/y);
  if (heredoc) return add(readHeredoc(source, heredoc[3] ?? heredoc[4], heredoc[2] ?? '"', heredoc[1] === "~"));
  if (language.name === "ruby") {
    const symbol = (spaced || wantsValue) && take(source, /:([A-Za-z_]\w*)/y);
    return !!symbol && add(literal(symbol[1]));
  }
  const [angles, handle, glob] = (wantsValue && take(source, /<(?:(\$?\w*)|([^\s<>=]{1,200}))>/y)) || [];
  if (!angles) return false;
  return glob ? addCall("glob", literal(glob)) : addCall("readline", { kind: "name", text: handle || "ARGV" });
}

function literal(text: string): Token {
  return { kind: "string", text: "", tokens: [{ kind: "text", text }] };
}

function closerOf(opener: string): string {
  return (opener && ")]}>"["([{<".indexOf(opener)]) || opener;
}

/** Reads a string from after its `opener`, or all that is left if that is empty. `opening` says what kind it is. */
function readString(source: Source, opener: string, opening: string): Token {
  const { language, text } = source;
  const closer = closerOf(opener);
  const interpolation = language.interpolation(opening);
  const isRaw = language.isRaw(opening);
  const endsAtNewline = !language.bareCalls && (opener === "'" || opener === '"');
  const tokens: Token[] = [];
  let piece = "";
  let from = source.at;
  for (let depth = 0;;) {
    take(source, /[\w .,=-]+/y);
    const { at } = source;
    const next = text[at];
    let embedded: RegExpExecArray | null | undefined;
    if (!next || (endsAtNewline && next === "\n") || (closer && text.startsWith(closer, at) && !depth--)) {
      tokens.push({ kind: "text", text: piece + text.slice(from, at) });
      if (next && next !== "\n") source.at += closer.length;
      return { kind: "string", text: "", tokens };
    } else if (next === "\\") {
      const [escape] = take(source, /\\(?:x\w\w|u\w{4}|[0-7]{1,3}|[^]?)/y)!;
      const keeps = language.name === "python" || (isRaw && escape !== "\\\\" && escape[1] !== closer);
      const decoded = isRaw || escape === "\\0" ? escape : escape === "\\\n" ? "" : decodeAnsiC(escape);
      piece += text.slice(from, at) + (decoded === escape && !keeps ? escape.slice(1) : decoded);
    } else if (interpolation && language.name === "python" && take(source, /\{\{|\}\}/y)) {
      piece += text.slice(from, at + 1);
    } else if (interpolation && (embedded = take(source, interpolation))) {
      tokens.push({ kind: "text", text: piece + text.slice(from, at) });
      const code = embedded[1]?.replace(/^\$\{(\w+)\}/, "$$$1");
      tokens.push(code ? group("(", tokenize(code, language, source.budget)) : readGroup(source, "("));
      piece = "";
    } else {
      if (next === opener && closer !== opener) depth++;
      source.at++;
      continue;
    }
    count(source);
    from = source.at;
  }
}

function readHeredoc(source: Source, name: string, opening: string, isIndented: boolean): Token {
  const { text } = source;
  const start = source.afterHeredocs ?? (text.indexOf("\n", source.at) + 1 || text.length);
  const terminator = new RegExp(`^[ \\t]*${name}$`, "gm");
  terminator.lastIndex = start;
  const end = terminator.exec(text);
  source.afterHeredocs = end ? terminator.lastIndex : text.length;
  const body = text.slice(start, end?.index);
  const inside = {
    ...source,
    text: isIndented ? body.replace(/^[ \t]+/gm, "") : body,
    at: 0,
    afterHeredocs: undefined,
  };
  return readString(inside, "", opening);
}
