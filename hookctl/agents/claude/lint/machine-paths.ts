import type { Workspace } from "../../../../gate/mod.ts";

/** A person's home folder. Those of containers, CI and Homebrew are the same everywhere, and do not count. */
const HOME_FOLDER =
  /(?<![\w.~$}:*)-]|[\w}]["']|[\w}"')]\/)\/?(\/(?:Users|home)\/(?!(?:linuxbrew|node|vscode|runner|Shared)\/)[\w.@-]+)\/|\b([A-Z]:[\\/]+Users[\\/]+[\w.-]+)/;

/** The start of a path in the text that exists only on one machine. */
export function machinePathIn(text: string, { project, home }: Workspace): string | undefined {
  const isThere = (folder: string): boolean =>
    text.split(`${folder}/`).slice(0, -1).some((before) => /(?:^|[\s"'(=])\/?$/.test(before.slice(-2)));
  // A short project path, like /app or /workspace, is a container's and the same for all.
  const own = [...project.split("/").length > 3 ? [project] : [], home].find(isThere);
  const found = HOME_FOLDER.exec(text);
  return own ?? found?.[1] ?? found?.[2];
}
