import { destroyingName } from "./names.ts";

const TOKEN = /"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.){0,10000}"?|#.*|[@$]?\w+|[{}():]/g;

/** The words of each mutation in a GraphQL document that destroys something. Nothing for any other text. */
export function destroyingMutations(document: string): string[] {
  if (!/^\s*(?:#|(?:mutation|query|fragment)\b)/.test(document)) return [];
  const fields: string[] = [];
  let braces = 0;
  let parentheses = 0;
  let isMutation = false;
  for (const [token] of document.matchAll(TOKEN)) {
    if (token === "(") parentheses++;
    else if (token === ")") parentheses--;
    else if (parentheses > 0) continue;
    else if (token === "{") braces++;
    else if (token === "}") isMutation = --braces > 0 && isMutation;
    else if (braces === 0) isMutation ||= token === "mutation";
    else if (!isMutation || braces > 1) continue;
    // What stood before it was an alias.
    else if (token === ":") fields.pop();
    else if (/^\w/.test(token)) fields.push(token);
  }
  return fields.flatMap((field) => destroyingName([field]) ?? []);
}
