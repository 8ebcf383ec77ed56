import type { Workspace } from "../../../../gate/mod.ts";
import { exposureOf } from "../../../edits/personal-files.ts";
import type { SettingsFile } from "../settings/read.ts";
import type { Lint } from "./lint.ts";

/** The personal settings file must stay out of commits. */
export async function lintLocalFile({ scope, exists, path }: SettingsFile, workspace: Workspace): Promise<Lint[]> {
  const exposure = scope === "local" && exists && await exposureOf(path, workspace);
  return exposure ? [{ check: "local-not-ignored", path: [], ...exposure }] : [];
}
