import { RE2JS } from "npm:re2js@2.12.0";

/** Compiles a regex that runs in time linear in the text, so that none can hang the gate. Throws if it is malformed. */
export function compileRegex(source: string): (text: string) => boolean {
  const regex = RE2JS.compile(source);
  return (text) => regex.test(text);
}

/** The text of each match, from left to right. */
export function allMatches(source: string, text: string): string[] {
  const matcher = RE2JS.compile(source).matcher(text);
  const matches: string[] = [];
  while (matcher.find()) matches.push(text.slice(matcher.start(), matcher.end()));
  return matches;
}
