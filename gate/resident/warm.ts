import type { Session } from "../session.ts";
import { writeAll } from "../system/files.ts";
import { Lines } from "../system/lines.ts";

/** The gate as a process that stays: it answers each line of input, a payload, with a line that holds the reply. */
export async function answerLines(
  session: Session,
  input: Pick<Deno.FsFile, "readSync">,
  output: Pick<Deno.FsFile, "writeSync">,
): Promise<number> {
  const lines = new Lines();
  const bytes = new Uint8Array(64 << 10);
  for (let count; (count = input.readSync(bytes)) !== null;) {
    for (const line of lines.of(bytes.subarray(0, count))) {
      writeAll(output, `${JSON.stringify(await session.handle(line))}\n`);
    }
  }
  return 0;
}
