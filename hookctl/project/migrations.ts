import type { ProjectFiles } from "./files.ts";

const FOLDER = /(?:^|\/)(?:migrations|db\/migrat(?:e|ion)|alembic)$/i;
/** What lies below such a folder is never applied to a real database. */
const NOT_SHIPPED =
  /(?:^|[/._-])(?:tests?|testing|specs?|e2e|fixtures?|mocks?|examples?|samples?|templates?|docs?|bench(?:marks)?)[/._-]/;
/** As in `0001_a.py`, `V1__a.sql`, `m20240101_a.rs` and `Version2024.php`. */
const NUMBERED = /^(?:[a-z]|version|migration)?[-_]?\d/i;

/** The folders that hold a database's migrations, and not tests of them or the code that runs them. */
export function migrationFoldersOf(files: ProjectFiles): string[] {
  const isNumbered = (folder: string): boolean => files.list(folder).some((name) => NUMBERED.test(name));
  return files.folders(FOLDER).filter((folder) =>
    !NOT_SHIPPED.test(folder.replace(/(?<=[a-z])[A-Z]/g, "-$&").toLowerCase())
  ).flatMap((folder) => {
    // Alembic names its migrations by hash, and keeps its settings beside their folder.
    if (files.find(`${folder}/versions`)) return [`${folder}/versions`];
    return isNumbered(folder) ? [folder] : files.list(folder).map((name) => `${folder}/${name}`).filter(isNumbered);
  });
}
