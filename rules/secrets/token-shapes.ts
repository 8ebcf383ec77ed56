import { mayHold, someMatch } from "./search.ts";
import { isPlaceholder } from "./values.ts";

/** Every match of {@link tokenPattern} holds one of these. */
export const TOKEN_HINTS = "ghp_ gho_ ghu_ ghs_ ghr_ _pat_ glpat- glrt- akia asia sk- k_live_ whsec_ xox xapp- aiza " +
  "gocspx- ya29. npm_ pypi-age hf_ gsk_ xai- pplx- sg. _v1_ shpat_ hvs. sbp_ sb_secret_ lin_api_ glsa_ sntry " +
  "tskey- atatt3 age-secret .com/services/t /api/webhooks/";

/** The prefixes that issuers give their tokens, each with the least that follows it. */
export function tokenPattern(): RegExp {
  return /\b(?:(?:gh[pousr]|npm|hf|gsk|sbp|shpat|whsec|glsa|lin_api|do[opr]_v1)_[A-Za-z\d]{30}|(?:github_pat_|dckr_pat_|sb_secret_|sntry[su]_|gl(?:pat|rt)-|[sr]k_live_|xox[abeprs]-|xapp-|GOCSPX-|tskey-|AGE-SECRET-KEY-)[\w-]{20}|(?:sk-|xai-|pplx-|AIza|ya29\.|hvs\.|pypi-AgE|ATATT3|SG\.[\w-]{22}\.|slack\.com\/services\/T\w{8,12}\/B\w{8,12}\/(?=\w{24})|discord\.com\/api\/webhooks\/\d{17,20}\/)[\w-]{24}|A[KS]IA[A-Z\d]{16}\b)[\w-]*/g;
}

export function privateKeyPattern(): RegExp {
  return /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
}

/** Whether the text holds a token of a known shape or a private key. */
export function hasToken(text: string): boolean {
  return (mayHold(text, TOKEN_HINTS) && someMatch(text, tokenPattern(), ([token]) => isIssued(token.slice(0, 300)))) ||
    (text.includes("PRIVATE KEY") && someMatch(text, privateKeyPattern(), ({ index }) => hasKeyBody(text, index)));
}

/** A long name such as `sk-toggleable__label-arrow` has the shape too, but no long stretch that is not a word. */
function isIssued(token: string): boolean {
  const stretches = token.match(/[A-Za-z\d]{10,}/g) ?? [];
  return !isPlaceholder(token) && stretches.some((stretch) => /\d|[A-Z].*[A-Z]/.test(stretch));
}

/** Code that parses keys, and docs that show them, have the first line alone. */
function hasKeyBody(text: string, start: number): boolean {
  const [body] = text.slice(start + 20, start + 260).split("-----END", 1);
  const line = /[A-Za-z\d+/]{40,}(?:\.\.\.|…)?/.exec(body)?.[0];
  // Real keys hold long runs of `A`, which stand for zero bytes.
  return line !== undefined && !isPlaceholder(line.replace(/A+/g, "A"));
}
