import type { Scratch } from "../../rules/mod.ts";

/** Makes the folders that a redirected call needs. The scratch folder ignores itself, so no other file changes. */
export function prepare({ folder, needed }: Scratch): void {
  for (const each of [folder, ...needed]) Deno.mkdirSync(each, { recursive: true });
  try {
    Deno.writeTextFileSync(`${folder}/.gitignore`, "*\n", { createNew: true });
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
}
