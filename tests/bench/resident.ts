import { assert } from "../support/assert.ts";
import { processesIn, residentWorld, startServer } from "../support/resident.ts";
import { median, printTable } from "./measure.ts";

const CALLS = 100_000;
const PARTS = 10;

/** Mostly reads and pipelines, no two alike, so that a cache without a bound would show. */
function callOf(count) {
  if (count % 1000 === 0) return { example: `git push --force origin topic${count}`, isDenied: true };
  if (count % 1000 === 1) return { example: `./generate ${count}` };
  if (count % 100 === 2) return { example: { edit: "README.md", content: `# shop ${count}` } };
  return {
    example: count % 2 ? { read: `src/part${count}.ts` } : `grep -n word${count} src/part${count}.ts | head -5`,
  };
}

function megabytesOf(pids) {
  const { stdout } = new Deno.Command("ps", { args: ["-o", "rss=", "-p", pids.join()] }).outputSync();
  return new TextDecoder().decode(stdout).trim().split(/\s+/).map((size) => (size / 1024).toFixed(0)).join(" + ");
}

/** The resident gate's memory and round trip over one very long session, without a client. */
export async function resident() {
  using world = await residentWorld();
  await using server = startServer(world);
  const rows = [["calls", "ms, before and after", "server, MB", "gates, MB"]];
  for (let count = 0; count < CALLS;) {
    const times = [];
    do {
      const { example, isDenied } = callOf(count);
      const payload = world.payload(example);
      const started = performance.now();
      const before = await server.send(payload);
      if (!isDenied) await server.send({ ...payload, hook_event_name: "PostToolUse", tool_response: { stdout: "ok" } });
      times.push(performance.now() - started);
      assert.equal(before.hookSpecificOutput?.permissionDecision, isDenied && "deny");
    } while (++count % (CALLS / PARTS) !== 0);
    // The gate before a call has just been replaced, and its successor starts with the next one.
    await server.gate("ls");
    const sizes = ["--resident", "--warm"].map((word) => megabytesOf(processesIn(world, word)));
    rows.push([count.toLocaleString("en"), median(times).toFixed(2), ...sizes]);
  }
  printTable("The resident gate over a long session", rows);
}
