import { RECIPES } from "../../cookbook/mod.ts";
import { suggestion } from "../../rules/mod.ts";
import { Refusal } from "../cli/verb.ts";

/** Declared in a recipe's opening comment, as `@param NAME (KIND) = DEFAULT: HELP`. */
export interface Parameter {
  name: string;
  /** `path`, `command`, choices apart by `|`, or `paths` or `names`, which may be given several times. */
  kind: string;
  default: string;
  help: string;
}

export interface Recipe {
  name: string;
  /** The first line of its opening comment. */
  summary: string;
  parameters: Parameter[];
  text: string;
}

export function recipeNamed(name: string): Recipe {
  if (!Object.hasOwn(RECIPES, name)) {
    const advice = suggestion(name, Object.keys(RECIPES), "`hookctl cookbook list` shows them.");
    throw new Refusal(`no recipe is called "${name}". ${advice}`);
  }
  const text = RECIPES[name];
  const parameters = [...text.matchAll(/^\/\/ @param (\w+) \((\S+)\) = (.+?): (.+)$/gm)]
    .map(([, name, kind, value, help]) => ({ name, kind, default: value, help }));
  return { name, summary: /^\/\/ (.*)\./.exec(text)![1], parameters, text };
}

export function allRecipes(): Recipe[] {
  return Object.keys(RECIPES).map(recipeNamed);
}
