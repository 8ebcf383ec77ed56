import { builtInPacks, compiledRule, type RuleSource } from "../../rules/mod.ts";

export function compilePacks(): RuleSource[] {
  return builtInPacks().map((pack) => ({
    ...pack,
    content: { rules: pack.content.rules?.map((rule) => compiledRule(rule)) },
  }));
}
