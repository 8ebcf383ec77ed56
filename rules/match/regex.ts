import { lazy, memoizeWeakly } from "../../lexer/mod.ts";

type RegexPattern = { regex: string };

const engine = lazy(() => import("./regex-engine.ts"));
/** Kept with the pattern, and so dropped with its rule. */
const compiled = memoizeWeakly(({ regex }: RegexPattern) => engine().compileRegex(regex));
const requiredTextOf = memoizeWeakly(({ regex }: RegexPattern) => requiredText(regex));

/** Whether the regex matches anywhere. The engine is large and slow to start, so cheap tests come first. */
export function matchesRegex(pattern: RegexPattern, text: string): boolean {
  if (pattern.regex === "^$") return text === "";
  return text.includes(requiredTextOf(pattern)) && compiled(pattern)(text);
}

export function regexMatchesIn({ regex }: RegexPattern, text: string): string[] {
  return engine().allMatches(regex, text);
}

/** Some plain text that every match holds; empty where that is not obvious. */
function requiredText(source: string): string {
  if (/\(\?[a-z]|\\[^\WbBdDsSwW]|\[\^?\]|\[:/.test(source)) return "";
  let plain = source.replace(/\\./gs, ".").replace(/\[[^\]]*\]/g, ".");
  for (let before = ""; before !== plain;) plain = (before = plain).replace(/\([^()]*\)/g, ".");
  if (plain.includes("|")) return "";
  const runs = plain.replace(/.(?:[?*]|\{[\d,]*\})/gs, ".").split(/[.^$+?*{}]/);
  return runs.reduce((longest, run) => run.length > longest.length ? run : longest);
}
