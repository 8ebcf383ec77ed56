import { builtInPacks, prepared, type RuleSource } from "../../rules/mod.ts";

export function compilePacks(): RuleSource[] {
  return builtInPacks().map((pack) => ({
    ...pack,
    content: { rules: pack.content.rules?.map((rule) => prepared(rule)) },
  }));
}
