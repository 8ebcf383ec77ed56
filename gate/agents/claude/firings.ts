import type { HookEvent } from "../../../rules/mod.ts";
import { attempt } from "../../system/files.ts";
import { within } from "../../system/spawn.ts";

/** The client writes its transcript in batches, a tenth of a second apart. */
const FLUSH_MILLISECONDS = 400;
const TAIL_BYTES = 4 << 20;
/** A scheduled prompt may wait for the turns of those before it. */
const RECENT_MILLISECONDS = 3600 * 1000;

/** The payload of a scheduled prompt is that of a typed one. Only the transcript tells them apart. */
export async function firingsOf({ prompt, fields }: HookEvent): Promise<string[]> {
  const path = fields.transcript_path;
  if (typeof path !== "string" || !attempt(() => Deno.statSync(path).isFile)) return [];
  await within(new Promise(() => {}), FLUSH_MILLISECONDS);
  const lines = (attempt(() => tailOf(path)) ?? "").split("\n").filter((line) => line.includes("scheduled_task_fire"));
  return lines.flatMap((line) =>
    attempt(() => {
      const row = JSON.parse(line);
      const isRecent = Date.now() - Date.parse(row.timestamp) < RECENT_MILLISECONDS;
      return row.subtype === "scheduled_task_fire" && isRecent && isSame(row.prompt, prompt!) ? String(row.uuid) : [];
    }) ?? []
  );
}

/** The transcript may keep a prompt in a tidied or shortened form. */
function isSame(kept: string, prompt: string): boolean {
  const lettersOf = (text: string): string => text.replace(/[^a-z]/gi, "");
  return lettersOf(prompt).startsWith(lettersOf(kept));
}

function tailOf(path: string): string {
  const file = Deno.openSync(path);
  try {
    const bytes = new Uint8Array(Math.min(file.statSync().size, TAIL_BYTES));
    file.seekSync(-bytes.length, Deno.SeekMode.End);
    return new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0));
  } finally {
    file.close();
  }
}
