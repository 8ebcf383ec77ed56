import { operationsOfPatch } from "../../effects/patch.ts";
import { derived, isKnown } from "../../effects/value.ts";
import type { Invocation, Programs } from "../program.ts";

function applyPatch(call: Invocation): void {
  const [given = call.stdin] = call.operands;
  const patch = given.file ? call.textOf(given.file) ?? given : given;
  // A text without markers changes nothing, and one whose end is unknown cannot be read.
  if (!patch.text.includes(isKnown(patch.text) ? "*** " : "*** End Patch")) return;
  let target: string | undefined;
  for (const { kind, how, path, content, replaces, hunks } of operationsOfPatch(patch.text)) {
    if (kind === "delete") call.remove(path, { movedTo: how === "move" ? target : undefined });
    else {
      const text = content === undefined ? undefined : derived(content, patch);
      call.write(target = path, { how: how === "edit" ? how : "replace", content: text, replaces, hunks });
    }
  }
}

/** Codex puts it on the shell's PATH. */
export const programs: Programs = { "apply_patch|applypatch": { optionsEndAt: 0, does: applyPatch } };
