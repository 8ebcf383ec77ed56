const LONGEST_REGEX = 500;

/** Wildcards for the plain endings of a regex's alternatives, such as `*?log` for `\.log$`. */
export function endingsOf(regex: string): string[] | undefined {
  const alternatives = regex.length > LONGEST_REGEX ? [""] : regex.replace(/\\(?=[|().])/g, "").split("|");
  const endings = alternatives.map((text) => /(?<![\w\\[\]-])\.?(?:[\w-]|\[\w+\])+(?=[)$]*$)/.exec(text)?.[0]);
  return endings.includes(undefined) ? undefined : endings.map((ending) => `*${ending!.replace(/^\./, "?")}`);
}
