import { loadRules } from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { print, printJson, styled, table, unbroken } from "../../cli/terminal.ts";
import { JSON_OPTION, Refusal, type Request, SCOPE_OPTIONS, scopeOf, type Verb } from "../../cli/verb.ts";
import { textToEdit } from "../../edits/rule-files.ts";
import { filesWithItsRules, prepareRecipe, recipeNeeds, toolWarnings, writeRecipes } from "../../recipes/add.ts";
import { filled } from "../../recipes/fill.ts";
import { allRecipes, recipeNamed } from "../../recipes/recipe.ts";
import { valuesIn } from "../../recipes/values.ts";

const OPERANDS = "RECIPE [PARAMETER=VALUE...]";

const list: Verb = {
  name: "cookbook list",
  summary: "List the recipes",
  options: { json: JSON_OPTION },
  examples: ["hookctl cookbook list"],
  run({ has }: Request): number {
    const recipes = allRecipes().map(({ name, summary, parameters }) => ({ name, summary, parameters }));
    const rows = recipes.map(({ name, summary, parameters }) => [
      styled("bold", name),
      summary + parameters.map((parameter) => styled("dim", ` ${parameter.name}=…`)).join(""),
    ]);
    if (has("json")) printJson(recipes);
    else print(table(rows));
    return 0;
  },
};

const show: Verb = {
  name: "cookbook show",
  summary: "Print a recipe as `cookbook add` would write it",
  operands: OPERANDS,
  examples: ["hookctl cookbook show scratch", "hookctl cookbook show protect-branch branch=trunk"],
  run({ operands: [name, ...words] }: Request): number {
    print(unbroken(filled(recipeNamed(name), valuesIn(words)).trimEnd()));
    return 0;
  },
};

const addRecipe: Verb = {
  name: "cookbook add",
  summary: "Install a recipe as a rule file",
  operands: OPERANDS,
  options: SCOPE_OPTIONS,
  details: "It goes into the project unless you say otherwise. A file that differs is never overwritten.\n" +
    "`cookbook show` describes the parameters. One of the kind paths or names may be given several times.",
  examples: [
    "hookctl cookbook add tests-before-stop command='npm test'",
    "hookctl cookbook add generated-read-only folder=src/gen folder=docs/api",
    "hookctl cookbook add --user scratch",
  ],
  needs: recipeNeeds,
  async run(request: Request): Promise<number> {
    const { operands: [name, ...words], workspace } = request;
    const draft = await prepareRecipe(recipeNamed(name), valuesIn(words), scopeOf(request, "project"), workspace);
    const { path, layer } = draft.file;
    const before = textToEdit(draft.file, workspace).replaceAll("\r\n", "\n");
    const taken = before !== "" && before !== draft.text
      ? path
      : filesWithItsRules(draft, await loadRules(workspace)).find((file) =>
        file.layer === layer && file.source !== path
      )
        ?.source;
    if (taken) {
      const advice = "Nothing was changed. Edit that file, or delete it and add the recipe again.";
      throw new Refusal(`${shortPath(taken, workspace)} already holds another version of ${name}. ${advice}`, 1);
    }
    await writeRecipes([draft], workspace);
    for (const warning of await toolWarnings(draft, workspace)) print(warning);
    return 0;
  },
};

export const cookbook: Verb[] = [list, show, addRecipe];
