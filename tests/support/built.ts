import { bundle } from "../../hookctl/build/bundle.ts";
import { ENTRY } from "../../hookctl/build/launcher.ts";
import { libraryOf } from "../../hookctl/executable/publish.ts";
import { CHECKOUT, HOOKCTL } from "./world.ts";

/** What the built program exports, with none of its lazy modules loaded yet. A compiled one is bundled once more. */
export async function builtProgram() {
  const library = libraryOf(HOOKCTL);
  const folder = library ? `${CHECKOUT}/dist/${library}` : `${CHECKOUT}/.cache/bundles/${crypto.randomUUID()}`;
  if (!library) await Deno.mkdir(folder, { recursive: true }).then(() => bundle(folder));
  return await import(`${folder}/${ENTRY}`);
}
