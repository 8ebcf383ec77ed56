// Parsing and validating rules takes longer than all the rest of a call, so the result is kept in the state folder.
import { withLazyModules } from "../../lexer/mod.ts";
import type { RuleSource, Validated } from "../../rules/mod.ts";
import type { Workspace } from "../host/workspace.ts";
import { attempt, nameFor, writeAtomically } from "../system/files.ts";
import { BUILD, IS_BUILT } from "./version.ts";

/** A rule file, ready for the gate. It is stored as one line of JSON, followed by the file's text. */
export interface CompiledFile extends Validated {
  path: string;
  /** The build that compiled it. */
  build: string;
  /** Set when the text has problems: the last text without any, which `content` then comes from. */
  lastValid?: string;
}

/** Compiles a rule file's text, unless that has been done. `fault` is why the file has no text. */
export async function compiledFile(
  path: string,
  text: string,
  workspace: Workspace,
  fault?: string,
): Promise<CompiledFile> {
  const cachePath = `${workspace.state}/rules/${nameFor(path)}`;
  const stored = attempt(() => Deno.readTextFileSync(cachePath)) ?? "";
  const lineEnd = stored.indexOf("\n");
  const parsed = attempt((): CompiledFile => JSON.parse(stored.slice(0, lineEnd)));
  const before = parsed?.path === path && parsed.content && Array.isArray(parsed.problems) ? parsed : undefined;
  const textBefore = stored.slice(lineEnd + 1);
  if (IS_BUILT && before?.build === BUILD && textBefore === text && !fault) return before;

  const lastValid = before?.problems.length === 0 ? textBefore : before?.lastValid;
  const { compileFile } = await import("./compile-file.ts");
  const compiled = { path, build: BUILD, ...await withLazyModules(() => compileFile(text, lastValid, fault)) };
  if (!fault) attempt(() => writeAtomically(cachePath, `${JSON.stringify(compiled)}\n${text}`, 0o600));
  return compiled;
}

/** The built-in packs, which each build compiles once. */
export async function compiledPacks({ state }: Workspace): Promise<RuleSource[]> {
  const cachePath = `${state}/rules/built-in`;
  const cached = attempt((): { build: string; packs: RuleSource[] } => JSON.parse(Deno.readTextFileSync(cachePath)));
  if (IS_BUILT && cached?.build === BUILD) return cached.packs;
  const packs = (await import("./compile-packs.ts")).compilePacks();
  if (IS_BUILT) attempt(() => writeAtomically(cachePath, JSON.stringify({ build: BUILD, packs }), 0o600));
  return packs;
}
