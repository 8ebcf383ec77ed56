import { isInside, resolvePath } from "../../lexer/mod.ts";
import type { Rule } from "../language/rule.ts";

/** The folder that an `into` rule moves paths into. Nothing unless it lies below the project. */
export function scratchFolderOf({ rewrite }: Rule, project: string): string | undefined {
  const folder = rewrite?.into && resolvePath(project, rewrite.into);
  return folder && folder !== project && isInside(folder, project) ? folder : undefined;
}
