import { excerpt, redacted } from "../../../../rules/mod.ts";
import type { Finding } from "../../../cli/finding.ts";
import type { JsonPath } from "../../../edits/jsonc-edits.ts";
import { placeOf, type SettingsFile } from "../settings/read.ts";

/** Something wrong at one place of a settings file. */
export interface Lint {
  check: string;
  path: JsonPath;
  problem: string;
  fix: string;
}

/** The user's text inside a message: short, and without secrets. */
export function inlineCode(text: string): string {
  return `\`${excerpt(text, 120)}\``;
}

/** Lints as warnings. Those of one check on permission rules become one, since a file may hold hundreds alike. */
export function findingsOf(lints: Lint[], file: SettingsFile): Finding[] {
  const groups = new Map<unknown, Lint[]>();
  for (const lint of lints) {
    const key = lint.path[0] === "permissions" ? lint.check : lint;
    if (!groups.get(key)?.push(lint)) groups.set(key, [lint]);
  }
  return [...groups.values()].map(([{ check, path, problem, fix }, ...more]) => ({
    level: "WARN",
    check,
    message: redacted(
      `${placeOf(file, path)}: ${problem}${more.length > 0 ? ` (And ${more.length} more like it.)` : ""}`,
    ),
    fix: redacted(fix),
  }));
}
