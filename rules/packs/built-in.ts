import { getNodeValue, parseTree } from "../../lexer/mod.ts";
import type { RuleSource } from "../language/layers.ts";
import { PACKS } from "./mod.ts";

/** The built-in packs. They are not validated here: `selftest` does that. */
export function builtInPacks(): RuleSource[] {
  return Object.entries(PACKS).map(([source, text]) => ({
    layer: "built-in",
    source,
    content: getNodeValue(parseTree(text, [], { allowTrailingComma: true })!),
  }));
}
