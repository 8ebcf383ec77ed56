/** A sentence like "Use `make test`" or "Run `make test` instead". "Use `x` only in CI" suggests nothing. */
const SUGGESTION =
  /(?:^|[.;:,!] +)(?:instead,? |please )?(?:use|prefer|try) `([^`]+)`(?! only)|`([^`]+)` instead(?! of)/gi;

/** The commands that a reason tells the agent to run in place of what was stopped. */
export function suggestedCommands(reason: string): string[] {
  return [...reason.matchAll(SUGGESTION)].map(([, first, second]) => first ?? second);
}
