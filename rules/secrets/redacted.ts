import { NAME_HINTS, urlPasswordPattern } from "./passwords.ts";
import { mayHold } from "./search.ts";
import { privateKeyPattern, TOKEN_HINTS, tokenPattern } from "./token-shapes.ts";

const MARK = "[redacted]";

/** What stands before a secret, each with hints that spare compiling it. */
function leadIns(): [hints: string, pattern: string][] {
  const name = String
    .raw`(?:pass(?:word|wd|phrase)|(?<![a-z])pass|[_-]pwd|secret|token|(?:api|access|secret|private|auth|account|signing|encryption|master|license)[_-]?key(?:_base)?|(?<=[a-z]_)key)`;
  return [
    [
      NAME_HINTS,
      String
        .raw`${name}(?:\\?["']\]?)?(?:=(?![=>])|(?:: str(?:ing)?)? {1,30}(?::?=|=>) {1,30}|>(?=[^<\s]{1,250}</)|: {0,30}(?=\\?["']|\S{0,40}\d))`,
    ],
    [
      NAME_HINTS,
      String
        .raw`(?:(?<!\S)--?(?!no-)[a-z-]{0,30}${name}|_(?:access_key|authToken|password)|api-key:|-token:) {1,30}(?![-=])`,
    ],
    [
      "authorization bearer cookie:",
      String
        .raw`(?:authorization\\?["']?: {0,9}(?:\\?["'])?(?:(?:bearer|basic|token) )?(?!(?:bearer|basic|token) )|bearer (?=\S{0,40}\d)|cookie: (?=\S{1,99}=))`,
    ],
    ["password identified", String.raw`(?:password|identified by) (?=')`],
    ["mysql maria", String.raw`\b(?:mysql|mariadb)[^\n;|&]{0,300}? -p(?=\S)`],
    ["sshpass login mongo", String.raw`\b(?:sshpass|login|mongo[a-z]{0,7})(?: [^\n;|&]{0,300}?)?? -p ?`],
    ["redis-cli", String.raw`redis-cli[^\n;|&]{0,300}? -a `],
    ["curl", String.raw`curl[^\n;|&]{0,300}? (?:-[a-z]{0,5}u ?|--user[ =])["']?[^\s:"']{0,100}:`],
    ["secret", String.raw`secret set[^\n;|&]{0,300}? (?:-b|--body)[ =]`],
  ];
}

/**
 * The text with each secret replaced by `[redacted]`. It hides more than `hasSecret` finds: whatever stands where a
 * secret would, however weak, unless it only names a variable.
 */
export function redacted(text: string): string {
  if (text.includes("PRIVATE KEY")) {
    text = text.replace(
      new RegExp(`(${privateKeyPattern().source})(?:[^-]|-(?!----)){16}[^]*?(?=-----END|$)`, "g"),
      `$1${MARK}`,
    );
  }
  if (mayHold(text, TOKEN_HINTS)) text = text.replace(tokenPattern(), (token) => /[\dA-Z]/.test(token) ? MARK : token);
  if (text.includes("eyJ")) text = text.replace(/(?<![\w-])eyJ[\w-]{8,}\.[\w.-]+/g, MARK);
  if (text.includes("://")) {
    text = text.replace(urlPasswordPattern(), (_, user, password, host) => `${user}${hidden(password)}@${host}`);
  }
  // A shell word, or a string in JSON. Its quotes may be escaped, or left open where the text was cut.
  const word = String.raw`(\\?"(?:[^"\\\n]|\\[^"\n]){0,4000}(?:\\?")?|'[^'\n]*'?|[^\s"'\x60;&|<]+)`;
  for (const [hints, leadIn] of leadIns()) {
    if (!mayHold(text, hints)) continue;
    text = text.replace(new RegExp(`(${leadIn})${word}`, "gi"), (_, before, value) => before + hidden(value));
  }
  return text;
}

function hidden(value: string): string {
  const [opening] = /^(?:\\?["'])?/.exec(value)!;
  const closing = value.length > opening.length && value.endsWith(opening) ? opening : "";
  const inner = value.slice(opening.length, value.length - closing.length);
  const isReference = /^(?:\$\{?[A-Za-z_]+\}?|\$\(.*|\{\{.*|…|\[redacted\]|)$/.test(inner);
  return isReference ? value : opening + MARK + closing;
}
