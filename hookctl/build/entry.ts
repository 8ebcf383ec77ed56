// The entry point of the built program. A top-level `await` anywhere would make the bundler split it into many more
// files.
import { main } from "../mod.ts";

// For the entry of the compiled program.
export { main };
// For programs that embed the built gate.
export { claude, Session } from "../../gate/mod.ts";

if (import.meta.main) main(Deno.args, import.meta.dirname).then(Deno.exit);
