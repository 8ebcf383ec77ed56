import { attempt, realFolder, type Workspace } from "../../../gate/mod.ts";
import { dirname, isInside, resolvePath, shortPath } from "../../../lexer/mod.ts";
import type { Reach } from "./drafts/draft.ts";
import { projectPaths } from "./project-paths.ts";
import { type Document, readDocument } from "./prose/blocks.ts";

/** An instruction file. */
export interface Source {
  path: string;
  /** Its path as messages show it. */
  name: string;
  /** Its text, with any byte order mark. */
  text: string;
  document: Document;
  reach: Reach;
  /** It belongs to the layer that its rules go to, so `--apply` may change it. */
  isOwn: boolean;
}

const LARGEST_FILE_BYTES = 1 << 20;
/** As in Claude Code. */
const DEEPEST_IMPORT = 5;
const INSTRUCTION_FILE =
  /^(?<folder>(?:.*?\/)??)(?:(?:\.claude\/)?(?:CLAUDE(?<local>\.local)?|AGENTS)\.md|\.claude\/rules\/.*\.md)$/;
/** The parser takes quadratic time on nesting. */
const TOO_DEEP = /^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){101}/m;
const IMPORT = /(?<=^|[\s(])@((?:\\ |[^\s)`])+)/g;

/** Reads the user's and the project's instruction files and what they import, each once. */
export function readSources(workspace: Workspace, paths: string[], problems: string[]): Source[] {
  const { config, project } = workspace;
  const real = (path: string): string => realFolder(path, workspace);
  const sources = new Map<string, Source>();

  const read = (path: string, reach: Reach, depth: number): void => {
    const target = attempt(() => Deno.statSync(path).isFile ? Deno.realPathSync(path) : undefined);
    if (!target || sources.has(target)) return;
    const name = shortPath(path, workspace);
    const isInProject = isInside(target, real(project));
    // The user's own files may be links into their dotfiles. A project's links stay inside it.
    if (!isInProject && !isInside(path, config)) {
      return void problems.push(`${name}: this is a link to a file outside the project, which is not read.`);
    }
    let text: string;
    try {
      text = textOf(path);
    } catch (error) {
      return void problems.push(`${name}: ${(error as Error).message}`);
    }
    const document = readDocument(text);
    const isOwn = reach.layer === "user" ? isInside(path, config) : isInProject;
    // What a project takes from the user's folder stays out of the project's committed rules.
    const layer = isOwn ? reach.layer : "local";
    const isPartial = reach.isPartial || /^(?:paths|globs):/m.test(document.frontMatter);
    const source = { path, name, text, document, reach: { ...reach, layer, isPartial }, isOwn };
    sources.set(target, source);
    if (depth === DEEPEST_IMPORT) return;
    for (const imported of importsOf(document)) {
      read(resolvePath(dirname(path), imported.replace(/^~(?=\/)/, () => workspace.home)), source.reach, depth + 1);
    }
  };

  const userRules = projectPaths(`${config}/rules`, problems).filter((path) => path.endsWith(".md"));
  for (const path of ["CLAUDE.md", ...userRules.map((path) => `rules/${path}`)]) {
    read(`${config}/${path}`, { layer: "user", folder: "", isPartial: false }, 0);
  }
  const found = paths.flatMap((path) => {
    const { folder, local } = INSTRUCTION_FILE.exec(path)?.groups ?? {};
    return folder === undefined ? [] : [{ path, folder, local, rank: rankOf(`${project}/${path}`, local) }];
  });
  for (const { path, folder, local } of found.sort((a, b) => a.rank - b.rank)) {
    read(`${project}/${path}`, { layer: local ? "local" : "project", folder, isPartial: folder !== "" }, 0);
  }
  return [...sources.values()];
}

/** A file goes by its own name and not a link's, and stays shared where a personal file imports it too. */
function rankOf(path: string, local: string | undefined): number {
  return local ? 2 : Number(attempt(() => Deno.lstatSync(path).isSymlink) ?? false);
}

function textOf(path: string): string {
  if (Deno.statSync(path).size > LARGEST_FILE_BYTES) throw new Error("the file is larger than 1 MB. Split it.");
  const bytes = Deno.readFileSync(path);
  const text = attempt(() => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes));
  if (text === undefined || text.includes("\0")) throw new Error("the file is not UTF-8 text. Save it as UTF-8.");
  if (TOO_DEEP.test(text)) throw new Error("quotes or lists are nested more than 100 levels deep.");
  return text;
}

/** The imported prose files. An imported `package.json` holds no instructions. */
function importsOf({ blocks }: Document): string[] {
  return blocks.flatMap((block) => Array.from(block.text.matchAll(IMPORT), (match) => match[1]))
    .map((path) => path.replaceAll("\\ ", " ").replace(/[.,;:]$/, ""))
    .filter((path) => /(?:\.(?:md[cx]?|markdown|txt)|(?:^|\/)[^./]+)$/i.test(path));
}
