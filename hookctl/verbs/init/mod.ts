import { attempt, loadRules } from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { counted } from "../../../rules/mod.ts";
import { confirmed, print, styled, table, warn } from "../../cli/terminal.ts";
import { Refusal, type Request, SCOPE_OPTIONS, scopeOf, type Verb, YES_OPTION } from "../../cli/verb.ts";
import { ProjectFiles } from "../../project/files.ts";
import {
  filesWithItsRules,
  type PreparedRecipe,
  prepareRecipe,
  recipeNeeds,
  toolWarnings,
  writeRecipes,
} from "../../recipes/add.ts";
import { recipeNamed } from "../../recipes/recipe.ts";
import { proposalsFor } from "./propose.ts";

export const init: Verb = {
  name: "init",
  summary: "Look at the project, and propose recipes for it",
  options: { yes: YES_OPTION, project: SCOPE_OPTIONS.project, local: SCOPE_OPTIONS.local },
  details:
    "It writes one rule file for each recipe, after a yes. It changes no file that exists, and installs no tool.",
  examples: ["hookctl init", "hookctl init --local --yes"],
  needs: recipeNeeds,
  async run(request: Request): Promise<number> {
    const { workspace } = request;
    const scope = scopeOf(request, "project");
    if (workspace.projectRules === workspace.userRules) {
      throw new Refusal("this is your home folder, whose rules hold everywhere. Run it in a project.");
    }
    const loaded = await loadRules(workspace);
    const drafts: PreparedRecipe[] = [];
    const rows: string[][] = [];
    const notes: string[] = [];
    for (const { recipe: name, because, values } of proposalsFor(new ProjectFiles(workspace))) {
      const recipe = recipeNamed(name);
      const draft = await prepareRecipe(recipe, values, scope, workspace).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        warn(`warning: ${name} is left out: ${error.message}`);
      });
      if (!draft) continue;
      const { path } = draft.file;
      const holder = attempt(() => Deno.lstatSync(path)) ? path : filesWithItsRules(draft, loaded)[0]?.source;
      if (holder) {
        notes.push(styled("dim", `${name} stays as it is, in ${shortPath(holder, workspace)}.`));
        continue;
      }
      drafts.push(draft);
      rows.push([styled("bold", name), recipe.summary + styled("dim", ` (${because})`)]);
      for (const [parameter, all] of Object.entries(values)) rows.push(["", `${parameter}: ${all.join(", ")}`]);
      notes.push(...await toolWarnings(draft, workspace));
    }

    print(drafts.length > 0 ? table(rows) : "There is nothing to add. `hookctl cookbook list` shows all recipes.");
    if (notes.length > 0) print(`\n${notes.join("\n")}`);
    if (drafts.length === 0) return 0;
    print();
    if (!confirmed(`Write ${counted(drafts.length, "rule file")}?`, request)) {
      print("Nothing was written. `hookctl cookbook add` adds one recipe.");
      return 1;
    }
    await writeRecipes(drafts, workspace);
    return 0;
  },
};
