import type { Hunk } from "./effect.ts";
import { type FileOperation, MalformedCallError } from "./tool-call.ts";

const MARKER = /^\*\*\* (\w[\w ]*):(.*)/s;
const FILE_ACTIONS = ["Add File", "Delete File", "Update File"];
/** A client refuses a patch with any other line, or passes over it as OpenCode does. So such a line changes nothing. */
const CHANGE = /^(?:$|[ +-]|@@|\*\*\* End of File\s*$)/;

interface Section {
  action: string;
  path: string;
  movedTo?: string;
  lines: string[];
}

/**
 * What a patch in the format of `apply_patch` does to files. It throws a {@link MalformedCallError} for one that cannot
 * be read. The message quotes nothing of the patch, which may hold secrets.
 */
export function operationsOfPatch(patch: string): FileOperation[] {
  return sectionsOf(patch).flatMap(({ action, path, movedTo, lines }): FileOperation[] => {
    const marked = (sign: string): string[] => lines.filter((line) => line[0] === sign).map((line) => line.slice(1));
    if (action === "Delete File") return [{ kind: "delete", how: "remove", path, onLink: true }];
    if (action === "Add File") {
      return [{ kind: "write", how: "replace", path, content: marked("+").map((line) => `${line}\n`).join("") }];
    }
    const texts = { content: marked("+").join("\n"), replaces: marked("-").join("\n"), hunks: hunksOf(lines) };
    const edit: FileOperation = { kind: "write", how: "edit", path: movedTo ?? path, ...texts };
    if (movedTo === undefined || movedTo === path) return [edit];
    return [
      { kind: "write", how: "replace", path: movedTo },
      { kind: "delete", how: "move", path, onLink: true },
      edit,
    ];
  });
}

function sectionsOf(patch: string): Section[] {
  const lines = patch.split(/\r?\n/);
  // What stands around these two, such as the ends of a here-document, is no part of the patch.
  const first = lines.findIndex((line) => line.trim() === "*** Begin Patch");
  const last = lines.findLastIndex((line) => line.trim() === "*** End Patch");
  if (first === -1) throw new MalformedCallError("the patch lacks its first line, `*** Begin Patch`");
  if (last < first) throw new MalformedCallError("the patch lacks its last line, `*** End Patch`");

  const sections: Section[] = [];
  lines.forEach((line, index) => {
    const fail = (fault: string): never => {
      throw new MalformedCallError(`line ${index + 1} of the patch ${fault}`);
    };
    const section = sections.at(-1);
    const isContext = line[0] === " " && section?.action === "Update File" && section.lines.length > 0;
    const [, action, rest] = !isContext && MARKER.exec(line.trim()) || [];
    if (index <= first || index >= last) {
      return FILE_ACTIONS.includes(action) && fail("names a file outside the patch");
    }
    if (!action && CHANGE.test(line)) section?.lines.push(line);
    if (!action || action === "Environment ID") return;
    const path = rest.trim() || fail("names no file");
    if (FILE_ACTIONS.includes(action)) sections.push({ action, path, lines: [] });
    else if (action !== "Move to") fail("should add, delete or update a file");
    else if (section?.action === "Update File" && section.movedTo === undefined) section.movedTo = path;
    else fail("moves a file without an `*** Update File:` before it");
  });
  if (sections.length === 0) throw new MalformedCallError("the patch names no file");
  return sections;
}

function hunksOf(lines: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of lines.slice(0, lines.findLastIndex((each) => each !== "") + 1)) {
    const isHeader = line.startsWith("@@");
    if (isHeader || hunks.length === 0) {
      hunks.push({ below: isHeader && line.slice(2).trim() || undefined, before: [], after: [] });
    }
    const hunk = hunks.at(-1)!;
    if (line[0] === "*") hunk.isAtEnd = true;
    else if (!isHeader) {
      if (line[0] !== "+") hunk.before.push(line.slice(1));
      if (line[0] !== "-") hunk.after.push(line.slice(1));
    }
  }
  return hunks;
}
