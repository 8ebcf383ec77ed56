/** The pattern of a sealed code span, for use inside other patterns. */
export const CODE = "`[\\d_]*`";

/** Turns a code span into one word that no pattern over the prose can split or look into. */
export function seal(code: string): string {
  return `\`${Array.from(code, (character) => character.codePointAt(0)).join("_")}\``;
}

/** The content of a text that is exactly one sealed span. */
export function codeOf(text: string): string | undefined {
  const digits = /^`([\d_]+)`$/.exec(text)?.[1];
  return digits?.split("_").map((point) => String.fromCodePoint(Number(point))).join("");
}

export function codesIn(text: string): string[] {
  return (text.match(new RegExp(CODE, "g")) ?? []).map((span) => codeOf(span) ?? "");
}

/** The text with its code spans readable again. */
export function unseal(text: string): string {
  return text.replace(new RegExp(CODE, "g"), (span) => `\`${codeOf(span) ?? ""}\``);
}
