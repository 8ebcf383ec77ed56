import { lazy, memoize } from "../../lexer/mod.ts";

const engine = lazy(() => import("./regex-engine.ts"));
const compiled = memoize((source) => engine().compileRegex(source));
const requiredTextOf = memoize(requiredText);

/** Whether the regex matches anywhere. The engine is large and slow to start, so a cheap test comes first. */
export function matchesRegex(source: string, text: string): boolean {
  return text.includes(requiredTextOf(source)) && compiled(source)(text);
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
