// Parsing and validating rules takes longer than all the rest of a call, so the result is kept in the state folder.
import { withLazyModules } from "../../lexer/mod.ts";
import type { RuleSource, Validated } from "../../rules/mod.ts";
import type { Workspace } from "../host/workspace.ts";
import { attempt, nameFor, writeAtomically } from "../system/files.ts";
import { BUILD, IS_BUILT } from "./version.ts";

/** A rule file, ready for the gate. It is stored as one line of JSON, followed by its text if that is valid rules. */
export interface CompiledFile extends Validated {
  path: string;
  /** The build that compiled it. */
  build: string;
  /** Set when the text has problems: the last text without any, which `content` then comes from. */
  lastValid?: string;
  /** Stands in for any other text, which may be that of a linked `.env`: its length, and when the file was changed. */
  stamp?: string;
}

/** What the cache holds at a path. */
export function readCached(cachePath: string): { compiled?: CompiledFile; text: string } {
  const stored = attempt(() => Deno.readTextFileSync(cachePath)) ?? "";
  const lineEnd = stored.indexOf("\n");
  const parsed = attempt((): CompiledFile => JSON.parse(stored.slice(0, lineEnd)));
  return {
    compiled: parsed?.content && Array.isArray(parsed.problems) ? parsed : undefined,
    text: stored.slice(lineEnd + 1),
  };
}

/** Compiles a rule file's text, unless that has been done. `fault` is why the file has no text. */
export async function compiledFile(
  path: string,
  text: string,
  workspace: Workspace,
  fault?: string,
): Promise<CompiledFile> {
  const cachePath = `${workspace.state}/rules/${nameFor(path)}`;
  const cached = readCached(cachePath);
  const before = cached.compiled?.path === path ? cached.compiled : undefined;
  const stampNow = (): string => `${text.length} ${attempt(() => Deno.statSync(path).mtime?.getTime())}`;
  const isSame = before?.stamp ? before.stamp === stampNow() : cached.text === text;
  if (IS_BUILT && before?.build === BUILD && isSame && !fault) return before;

  const { compileFile, isRuleText, lastValidOf } = await import("./compile-file.ts");
  const lastValid = before && lastValidOf(before, cached.text);
  const compiled: CompiledFile = {
    path,
    build: BUILD,
    ...await withLazyModules(() => compileFile(text, lastValid, fault)),
  };
  const kept = compiled.problems.length === 0 && isRuleText(text);
  if (!kept) compiled.stamp = stampNow();
  if (!fault) attempt(() => writeAtomically(cachePath, `${JSON.stringify(compiled)}\n${kept ? text : ""}`, 0o600));
  return compiled;
}

/**
 * The built-in packs, which each build compiles once. With `isAfterCall`, the guards among them keep only their ids.
 */
export async function compiledPacks({ state }: Workspace, isAfterCall: boolean): Promise<RuleSource[]> {
  const cachePath = `${state}/rules/built-in${isAfterCall ? "-after-call" : ""}`;
  const cached = attempt((): { build: string; packs: RuleSource[] } => JSON.parse(Deno.readTextFileSync(cachePath)));
  if (IS_BUILT && cached?.build === BUILD) return cached.packs;
  const packs = (await import("./compile-packs.ts")).compilePacks(isAfterCall);
  if (IS_BUILT) (await import("./clean-cache.ts")).cleanCache(`${state}/rules`);
  if (IS_BUILT) attempt(() => writeAtomically(cachePath, JSON.stringify({ build: BUILD, packs }), 0o600));
  return packs;
}
