import { attempt, writeAtomically } from "../system/files.ts";
import { lastValidOf } from "./compile-file.ts";
import { readCached } from "./rule-cache.ts";

/** Cuts each stored rule file down to its last valid text. Earlier builds stored any text, even a linked `.env`. */
export function cleanCache(folder: string): void {
  for (const { name } of attempt(() => [...Deno.readDirSync(folder)]) ?? []) {
    const cachePath = `${folder}/${name}`;
    const { compiled, text } = readCached(cachePath);
    if (!compiled || compiled.stamp) continue;
    const valid = lastValidOf(compiled, text);
    if (valid === text && compiled.problems.length === 0) continue;
    const header = JSON.stringify({ path: compiled.path, content: {}, problems: [] });
    attempt(() => valid ? writeAtomically(cachePath, `${header}\n${valid}`, 0o600) : Deno.removeSync(cachePath));
  }
}
