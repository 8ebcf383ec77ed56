import { isInside } from "../../lexer/mod.ts";
import { builtInPacks, type Layered, layered, privilegesOf, RuleSet, type RuleSource } from "../../rules/mod.ts";
import { realFolder, type Workspace } from "../host/workspace.ts";
import { attempt, isMissingError } from "../system/files.ts";
import { readingOf } from "./rule-cache.ts";
import { trustedIn } from "./trust.ts";

const LARGEST_FILE_BYTES = 4 << 20;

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
  const { isFile, size } = Deno.statSync(path);
  if (!isFile) throw new Error("this is not a regular file.");
  if (size > LARGEST_FILE_BYTES) throw new Error(`the file is larger than ${LARGEST_FILE_BYTES >> 20} MB. Split it.`);
  if (layer === "project" && !isInside(Deno.realPathSync(path), realFolder(workspace.project, workspace))) {
    throw new Error("this is a link to a file outside the project, which is not read. Copy the file in.");
  }
  const bytes = Deno.readFileSync(path);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text;
  } catch {
    // Reported below.
  }
  throw new Error("the file is not UTF-8 text. Save it as UTF-8.");
}

/** The rules in force. A broken file leaves the others, and its own last valid version, untouched. */
export async function loadRules(workspace: Workspace): Promise<LoadedRules> {
  const sources = builtInPacks();
  const problems: string[] = [];
  const broken: LoadedRules["broken"] = [];
  for (const file of findRuleFiles(workspace, problems)) {
    const { path, layer } = file;
    let text = "";
    let fault: string | undefined;
    try {
      text = readRuleFile(file, workspace);
    } catch (error) {
      fault = (error as Error).message;
    }
    const { content, positions, lastValid, problems: found } = await readingOf(path, text, workspace, fault);
    const needsTrust = layer === "project" && privilegesOf(content).length > 0;
    sources.push({ layer, source: path, content, positions, trusted: needsTrust ? trustedIn(path, workspace) : [] });
    problems.push(...found.map((problem) => `${path}:${problem}`));
    if (found.length > 0) broken.push({ path, hasLastValid: lastValid !== undefined });
  }
  const layers = layered(sources);
  return {
    ...layers,
    problems: [...problems, ...layers.problems],
    ruleSet: new RuleSet(layers.rules),
    sources,
    broken,
  };
}
