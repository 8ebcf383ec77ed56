import { type JsonPath, withAppended } from "../../../edits/jsonc-edits.ts";
import type { SettingsFile } from "./read.ts";

export interface PermissionRule {
  list: "deny" | "ask" | "allow";
  text: string;
  tool: string;
  specifier?: string;
  path: JsonPath;
}

export function permissionRulesIn({ value: { permissions } }: SettingsFile): PermissionRule[] {
  return (["deny", "ask", "allow"] as const).flatMap((list) => {
    const texts: unknown[] = Array.isArray(permissions?.[list]) ? permissions[list] : [];
    return texts.flatMap((text, index) => {
      if (typeof text !== "string") return [];
      const [, tool = text, specifier] = /^([^(]+)\((.*)\)$/s.exec(text) ?? [];
      return { list, text, tool, specifier, path: ["permissions", list, index] };
    });
  });
}

/** Whether the client's own rules hold an entry, in any of its spellings. */
export function hasPermission(entries: string[], entry: string): boolean {
  const plain = (text: string): string => text.replace(/\(\.?\/(?!\/)/, "(").replace(/(?:\/\*\*|\/|[: ]\*)\)$/, ")");
  return entries.some((each) => plain(each) === plain(entry) && (!each.startsWith("Bash(") || each.endsWith("*)")));
}

export function withDenied(settings: string, entries: string[]): string {
  return entries.reduce((text, entry) => withAppended(text, ["permissions", "deny"], entry), settings);
}
