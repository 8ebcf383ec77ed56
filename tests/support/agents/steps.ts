// The steps of a script, which each driver turns into calls of its client's tools. A string is said, and ends the turn.

/** The model runs a shell command, in the project or in `folder`. */
export const run = (command, folder) => ({ action: "run", command, folder });
export const read = (path) => ({ action: "read", path });
export const create = (path, line) => ({ action: "create", path, line });
/** The model replaces one whole line of a file. */
export const edit = (path, from, to) => ({ action: "edit", path, from, to });

/** A `create` or an `edit` in the format of `apply_patch`. */
export function patchOf({ action, path, line, from, to }) {
  const change = action === "create" ? `Add File: ${path}\n+${line}` : `Update File: ${path}\n@@\n-${from}\n+${to}`;
  return `*** Begin Patch\n*** ${change}\n*** End Patch\n`;
}
