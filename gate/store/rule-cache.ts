import { withLazyModules } from "../../lexer/mod.ts";
import type { Validated } from "../../rules/mod.ts";
import type { Workspace } from "../host/workspace.ts";
import { attempt, nameFor, writeAtomically } from "../system/files.ts";
import { BUILD } from "./version.ts";

/**
 * What a rule file came to when it was last read. It is stored as one line of JSON, followed by the file's text. This
 * spares the gate the validator, and holds the last valid version.
 */
export interface Reading extends Validated {
  path: string;
  /** The build that read it. Another reads it again. */
  build: string;
  /** Set when the text has problems: the last text without any, which `content` then comes from. */
  lastValid?: string;
}

/** Reads a rule file's text, with the help of what was stored for it. `fault` is why it has no text. */
export async function readingOf(path: string, text: string, workspace: Workspace, fault?: string): Promise<Reading> {
  const storePath = `${workspace.state}/rules/${nameFor(path)}`;
  const stored = attempt(() => Deno.readTextFileSync(storePath)) ?? "";
  const lineEnd = stored.indexOf("\n");
  const parsed = attempt((): Reading => JSON.parse(stored.slice(0, lineEnd)));
  const before = parsed?.path === path && parsed.content && Array.isArray(parsed.problems) ? parsed : undefined;
  const textBefore = stored.slice(lineEnd + 1);
  if (before?.build === BUILD && textBefore === text && !fault) return before;

  const lastValid = before?.problems.length === 0 ? textBefore : before?.lastValid;
  const { readAnew } = await import("./compile.ts");
  const reading = await withLazyModules(() => readAnew(path, text, lastValid, fault));
  if (!fault) attempt(() => writeAtomically(storePath, `${JSON.stringify(reading)}\n${text}`, 0o600));
  return reading;
}
