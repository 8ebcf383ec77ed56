import { type Layered, layered, RuleSet, type RuleSource } from "../../rules/mod.ts";
import { realFolder, type Workspace } from "../host/workspace.ts";
import { attempt, isMissingError, readTextFile } from "../system/files.ts";
import { compiledFile, compiledPacks } from "./rule-cache.ts";
import { trustedIn } from "./trust.ts";

export interface RuleFileEntry {
  path: string;
  layer: "user" | "project";
}

export interface LoadedRules extends Layered {
  ruleSet: RuleSet;
  /** The packs and files, in order. The rules of files are without their examples. */
  sources: RuleSource[];
  /** The broken files, and whether an earlier version of each stands in. What is wrong is among `problems`. */
  broken: { path: string; hasLastValid: boolean }[];
  /** All that the rules were made from, to tell when they are stale. */
  inputs: string[];
}

/** The user's rule files, then the project's. Each appears once, even when the project is the home folder. */
export function findRuleFiles({ userRules, projectRules }: Workspace, problems: string[] = []): RuleFileEntry[] {
  const inFolder = (folder: string, layer: RuleFileEntry["layer"]): RuleFileEntry[] => {
    let names: string[] = [];
    try {
      names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name[0] !== ".").sort();
    } catch (error) {
      if (!isMissingError(error)) {
        problems.push(`${folder}: ${(error as Error).message}`);
      }
    }
    for (const name of names.filter((name) => /\.(?:json5?|ya?ml|jsonc\.txt)$/.test(name) && name !== "schema.json")) {
      problems.push(`${folder}/${name}:1:1: this file is not read. A rule file's name ends in ".jsonc".`);
    }
    return names.filter((name) => /\.jsonc$/i.test(name)).map((name) => ({ path: `${folder}/${name}`, layer }));
  };
  const user = inFolder(userRules, "user");
  const real = (folder: string): string | undefined => attempt(() => Deno.realPathSync(folder));
  const isSameFolder = userRules === projectRules || (user.length > 0 && real(userRules) === real(projectRules));
  return isSameFolder ? user : [...user, ...inFolder(projectRules, "project")];
}

/** A rule file's text. Throws, with the cause, when it has none. */
export function readRuleFile({ path, layer }: RuleFileEntry, workspace: Workspace): string {
  return readTextFile(path, layer === "project" ? realFolder(workspace.project, workspace) : "/");
}

/**
 * The rules in force. A broken file leaves the others, and its own last valid version, untouched. If no file and no trust
 * has changed since `previous` was loaded, that is returned again.
 */
export async function loadRules(workspace: Workspace, previous?: LoadedRules): Promise<LoadedRules> {
  const problems: string[] = [];
  const files = findRuleFiles(workspace, problems).map((file) => {
    const trusted = file.layer === "project" ? trustedIn(file.path, workspace) : [];
    try {
      return { ...file, trusted, text: readRuleFile(file, workspace), fault: undefined };
    } catch (error) {
      return { ...file, trusted, text: "", fault: (error as Error).message };
    }
  });
  const inputs = [
    ...problems,
    ...files.flatMap(({ path, text, fault = "", trusted }) => [path, text, fault, trusted.join()]),
  ];
  if (inputs.length === previous?.inputs.length && inputs.every((each, at) => each === previous.inputs[at])) {
    return previous;
  }

  const sources = await compiledPacks(workspace);
  const broken: LoadedRules["broken"] = [];
  for (const { path, layer, trusted, text, fault } of files) {
    const { content, positions, lastValid, problems: found } = await compiledFile(path, text, workspace, fault);
    sources.push({ layer, source: path, content, positions, trusted });
    problems.push(...found.map((problem) => `${path}:${problem}`));
    if (found.length > 0) broken.push({ path, hasLastValid: lastValid !== undefined });
  }
  const layers = layered(sources);
  problems.push(...layers.problems);
  return { ...layers, problems, ruleSet: new RuleSet(layers.rules), sources, broken, inputs };
}
