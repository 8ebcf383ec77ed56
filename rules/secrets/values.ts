import type { Span } from "../../lexer/mod.ts";

/** A secret in a text, and what to call it. */
export interface Found extends Span {
  name: string;
}

/** Whether a value says of itself that it is made up. Mixed case does not count: random text has that by chance. */
export function isPlaceholder(value: string): boolean {
  return /example|placeholder|redacted|changeme|replace|xxxxx/i.test(value) ||
    /[Yy]our|YOUR|[Dd]ummy|DUMMY|[Ff]ake|FAKE|[Ss]ample|SAMPLE|(.)\1{7}|\.\.\.|…|\*\*\*/.test(value);
}

/** Whether a value is for show or for tests, or stands for one that is kept elsewhere. */
export function isStandIn(value: string): boolean {
  return isPlaceholder(value) ||
    /test|mock|demo|change|insecure|invalid|wrong|todo|unused|(?:^|[-_])(?:dev|local|not|here)(?:[-_]|$)/i.test(
      value,
    ) ||
    /^[$%@~/\\<[{(]|^\.\.?\/|[$#]\{|\$\(|\$[A-Z_]{3}|\{\w*\}|<.*>|%[s(]|:\/\/|[\0\ufdd0]/.test(value) ||
    /^(?:pbkdf2|argon2|bcrypt|scrypt|sha\d|md5[$:]|ENC[[(]|arn:|vault:|encrypted:)/i.test(value);
}

/** Whether a value is nothing but the words that people type where any password will do. */
export function isGeneric(value: string): boolean {
  const words =
    /p[a@]ss(?:w[o0]r?d|phrase)?|pwd?|secret|secure|strong|admin|root|user|guest|postgres|mysql|redis|mongo|minio|default|token|key|valid|correct|hashed|some|other|new|old|my|app|db|foo|ba[rz]|abc\w{0,3}|xyz|qwerty/gi;
  return /^[\d\W_]{0,10}$/.test(value.replace(words, ""));
}

/** Whether a value changes between letters, capitals and digits as often as generated text does, and words do not. */
export function looksRandom(value: string): boolean {
  // Typed by hand, or the examples of the UUID and OAuth standards.
  if (/12345|abcde|a1b2c3|abc123|deadbeef|550e8400|123e4567|2YotnFZF|tGzv3JOk/i.test(value)) return false;
  const runs = value.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  const length = runs.join("").length;
  const longestWord = Math.max(0, ...value.split(/[-_.:/ ]/).map((word) => word.length));
  return longestWord >= 8 && length < runs.length * (/\d/.test(value) ? 3.4 : 2.6);
}
