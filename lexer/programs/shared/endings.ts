const LONGEST_REGEX = 500;

/** Patterns for the ends of all names that a regular expression can match, if each alternative ends in plain text. */
export function endingsOf(regex: string): string[] | undefined {
  const alternatives = regex.length > LONGEST_REGEX ? [""] : regex.replace(/\\(?=[|().])/g, "").split("|");
  const endings = alternatives.map((text) => /(?<![\w\\[\]-])\.?(?:[\w-]|\[\w+\])+(?=[)$]*$)/.exec(text)?.[0]);
  return endings.includes(undefined) ? undefined : endings.map((ending) => `*${ending!.replace(/^\./, "?")}`);
}
