import { assert } from "./assert.ts";
import { CHECKOUT } from "./world.ts";

const SOURCES = ["LICENSE", "deno.json", "deno.lock", "mod.ts", "cookbook", "gate", "hookctl", "lexer", "rules"];

/** Runs a program in the developer's own environment, whose settings say how to reach npm. It must succeed. */
export async function run(program, args, options = {}) {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, ...options }).output();
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(success, `${program} ${args.join(" ")}\n${out}${err}`);
  return out;
}

/** Copies all that the program is built from into a new folder. */
export async function copySources(folder) {
  await Deno.mkdir(folder, { recursive: true });
  await run("cp", ["-R", ...SOURCES, folder], { cwd: CHECKOUT });
  return folder;
}

/** Builds the launcher's form of the program, as `folder/hookctl`. */
export async function buildLauncher(folder, checkout = CHECKOUT) {
  const options = { cwd: checkout, env: { HOOKCTL_BUILD: "launcher" } };
  await run(Deno.execPath(), ["run", "-A", "hookctl/build/main.ts", folder], options);
  return `${folder}/hookctl`;
}
