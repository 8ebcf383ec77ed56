import type { Invocation } from "../program.ts";

/** If Deno's script is hookctl's `mod.ts`, reports a run of `hookctl` and returns true. */
export function runsHookctl(call: Invocation): boolean {
  const [script, ...rest] = call.operands;
  if (!script?.text.endsWith("mod.ts") || rest.length === 0) return false;
  const isHookctl = script.text.includes("://")
    ? script.text.includes("hookctl") || /^allow(?:-once)?$/.test(rest[0].text)
    : /\/hookctl[^/]*\/mod\.ts$/.test(call.resolve(script)) ||
      (call.textOf(script)?.text.includes("./hookctl/main.ts") ?? false);
  if (isHookctl) call.exec([{ ...script, text: "hookctl" }, ...rest]);
  return isHookctl;
}
