// Secrets that a text itself labels: fields with a telling name, URLs with user info, and SQL.
import type { Span } from "../../lexer/mod.ts";
import { isSetting, namesSecret, pinsVersion } from "./names.ts";

/** A string in any language. Its quotes may be escaped, or left open where the text was cut. */
const QUOTED = /[NEbrf]?(?:(\\+["']|\$\$)((?:(?!\1)[^\n])*)|"((?:[^"\\\n]|\\.)*)|'((?:[^'\n]|'')*))/y;
const REFERENCE =
  /^(?:(?:\$[A-Za-z_]\w*|\$\{\w+\}|\$\d|[…\0\ufdd0]|\[redacted\]|%s|\{\w*\})+|\$\(.*|`.*|\$?\{\{.*|\$\{\w+:?[-=?].*|)$/s;
const SCHEME = /[a-z][\w-]{0,30} +(?=[^\s"'])/iy;

/** Whether the text only stands for a value that is kept elsewhere. */
export function isReference(text: string): boolean {
  return REFERENCE.test(text);
}

/** Where the values of fields such as `password=…`, `"apiKey": "…"` and `Authorization: …` stand. */
export function namedValuesIn(text: string): Span[] {
  const found: Span[] = [];
  const field =
    /(?<![\w.-])([\w.-]{2,80})((?:\\*["'])?\]?)(:[-=](?=[^ ])|=(?![=>~])|(?:: str(?:ing)?)? {1,30}(?::?=|=>) {1,30}|>(?=[^<\n]{1,250}<\/)|(?<=["']):\s{0,80}(?=")|:(?![:/])[ \t]{0,30}| {1,30}(?![-=]))/g;
  for (let match; (match = field.exec(text));) {
    const [, name, closing, joint] = match;
    const before = text.slice(Math.max(0, match.index - 40), match.index);
    const isSpaced = joint.trim() === "";
    if (isSpaced && !(name[0] === "-" && !closing) && !/^_auth|_access_key$/.test(name)) continue;
    const isParameter = joint === "=" && /[?&]$/.test(before);
    const isKey = (isParameter && /^(?:key|code)$/.test(name)) || (name === "PWD" && before.endsWith(";"));
    const isTestResult = /^PASS$|^Pass$/.test(name) && joint[0] === ":" && !closing;
    if (isTestResult || (!isKey && !namesSecret(name))) continue;
    let start = field.lastIndex;
    if (/authorization$/i.test(name)) {
      const inside = start + /^\\*["']?/.exec(text.slice(start, start + 9))![0].length;
      const scheme = matchAt(SCHEME, text, inside)?.[0];
      // A lone word is the secret itself.
      if (scheme && /^[a-z-]+ +$|^AWS4/i.test(scheme)) start = inside + scheme.length;
    }
    const value = quotedAt(text, start) ?? bareAt(text, start, name, closing, joint, before);
    if (!value) continue;
    const shown = text.slice(value.start, value.end);
    const isSecret = !isSetting(shown) && !isReference(shown) && !pinsVersion(name, shown);
    if (isSecret) found.push(value);
    // A short reference may hold a field of its own, as in `${TOKEN:-…}`.
    if (isSecret || shown.length > 200) field.lastIndex = Math.max(field.lastIndex, value.end);
  }
  return found;
}

/** A value without quotes. Where it ends depends on what kind of text it stands in. */
function bareAt(
  text: string,
  start: number,
  name: string,
  closing: string,
  joint: string,
  before: string,
): Span | undefined {
  const upTo = (pattern: RegExp): Span => {
    const [value] = matchAt(pattern, text, start)!;
    return { start, end: start + value.trimEnd().length };
  };
  if (joint === ">") return upTo(/[^<]*/y);
  if (/^:[-=]/.test(joint)) return upTo(/[^}\n]*/y);
  if (joint === "=" && /[?&]$/.test(before)) return upTo(/[^\s"'`&#]*/y);
  // A connection string.
  if (joint === "=" && /\w=[^;]*; ?$/.test(before) && !name.includes("_")) return upTo(/\{[^}\n]*\}|[^;"'\n]*/y);

  const word = (): Span => upTo(/(?:\\.|[^\s"'`;&|<\\]|&(?=\w))*/y);
  const [head] = matchAt(/[^\s"'`;&|<]{0,200}/y, text, start)!;
  const isCode = /^[a-z_][\w.]*[([]|^[([{]|^[a-z_]+(?:\.[a-z_]+)+[,)]*$/i.test(head) && !/^\w*\d\w*[([]/.test(head);
  if (isCode && (joint !== "=" || name !== name.toUpperCase())) return undefined;
  if (joint[0] !== ":" || joint.includes("=")) return word();
  // A header or a line of YAML goes to the end of its string or line. In prose, a colon says little.
  if (!closing && before.endsWith("'")) return upTo(/[^'\n]*/y);
  if (!closing && before.endsWith('"')) return upTo(/(?:[^"\n\\]|\\(?!"))*/y);
  if (/(?:^|\n)[ \t]*(?:[-<>] )?$/.test(before) && joint !== ":") return upTo(/.*/y);
  return /\d/.test(head) || /authorization$|^cookie$/i.test(name) || /[{,] ?["']?$/.test(before) ? word() : undefined;
}

/** The inside of the string that starts here. */
function quotedAt(text: string, at: number): Span | undefined {
  const match = matchAt(QUOTED, text, at);
  if (!match) return undefined;
  const end = at + match[0].length;
  return { start: end - (match[2] ?? match[3] ?? match[4]).length, end };
}

export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

/** Where the secrets in URLs' user info stand. A password may hold any character, so the last `@` counts. */
export function userInfoIn(text: string): Span[] {
  if (!text.includes("@")) return [];
  const url =
    /(?<=(\w{1,20}):\/\/)(?:[^\s:/"'`]{0,200}:(?!\d{1,5}(?:[/?\s"']|$))(?:(?:(?!:\/\/)[^\s"'`]){0,300}|[^\n/"'`]{1,100})|[^\s:/"'`?]{1,300})(?=@)/g;
  return [...text.matchAll(url)].flatMap(({ 0: login, 1: scheme, index }) => {
    if (login.includes(":")) {
      return secretsInLogin(text, { start: index, end: index + login.replace(/(@[^@]*?)\/.*/, "").length });
    }
    const isUser = isReference(login) || (!scheme.startsWith("http") && /^[a-z][a-z_-]{0,15}\d?$/.test(login));
    return isUser ? [] : [{ start: index, end: index + login.length }];
  });
}

/** The secret parts of `USER:PASSWORD`. Some services take a key in the user's place. */
export function secretsInLogin(text: string, { start, end }: Span): Span[] {
  const [, user, password] = /^([^:%]*(?:%[^:]*(?=:))?)[:%]?(.*)$/s.exec(text.slice(start, end))!;
  const isKey = (/\d/.test(user) && user.length >= 12 && !user.includes("@")) ||
    (start + user.length < end && /^(?:|x|x-oauth-basic|api_token)$/i.test(password));
  return [...isKey ? [{ start, end: start + user.length }] : [], { start: end - password.length, end }]
    .filter((part) => !isReference(text.slice(part.start, part.end)));
}

/** Where passwords stand in SQL and in calls such as `db.auth(…)`, after `Bearer`, and after OpenSSL's `pass:`. */
export function phrasesIn(text: string): Span[] {
  const phrase =
    /\b(?:identified\s+(?:by|with\s+\w+\s+(?:by|as))\s+(?:password\s+)?|password(?:\s+for\s+\S{1,100}\s*=\s*|\s+|\s*\(\s*)(?=[NE]?\\*'|\$\$)|(?:auth\(|set_key\([^,\n]{1,100},)[^,\n)]{1,100}, ?(?=\\*["'])|bearer (?=\S{0,40}\d)|pass:(?=\S))/gi;
  const found: Span[] = [];
  while (phrase.test(text)) {
    const start = phrase.lastIndex;
    const value = quotedAt(text, start) ?? { start, end: start + matchAt(/[^\s"'`;]*/y, text, start)![0].length };
    if (!isReference(text.slice(value.start, value.end))) found.push(value);
    phrase.lastIndex = value.end;
  }
  return found;
}

/** Where secrets stand in a Go connection string, and in a Kubernetes Secret, whose keys may have any name. */
export function wellKnownFormsIn(text: string): Span[] {
  const forms = [
    ...text.includes("@tcp(") ? [/(\b\w{1,40}:)[^\s"']{1,200}(?=@tcp\()/g] : [],
    ...text.includes("stringData") || /kind"?: ?"?Secret\b/.test(text)
      ? [/(\b(?:stringData|data)\\*"?: ?)(?:\{[^}]*|(?:\n[ \t].*)+)/g]
      : [],
  ];
  return forms.flatMap((form) => labelledIn(text, form));
}

/** Where a pattern matches, without its first group. */
export function labelledIn(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ 0: whole, 1: label = "", index }) => (
    { start: index + label.length, end: index + whole.length }
  ));
}
