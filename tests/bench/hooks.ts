import { HOOKCTL, World } from "../support/world.ts";
import { emptyScript, medians, printTable } from "./measure.ts";

const RUNS = 101;
const CODE = "export const answer = compute(first, second) + offset; // a line of ordinary code\n".repeat(100);

const CALLS = {
  "a read": { read: "src/app.ts", output: CODE },
  "an edit": { edit: "src/app.ts", replaces: "offset", content: "shift", output: CODE },
  "a read-only pipeline": { command: "grep -rn answer src | sort | head -5", output: CODE.slice(0, 400) },
  "a command that may change files": { command: "./tool --all", output: "done\n" },
};

/** Each hook of four usual calls, as a process of its own, in a project with unsaved work and a `.env`. */
export async function hooks() {
  using world = new World({ files: { ".gitignore": ".env\n", "src/app.ts": CODE, "tool": "" } });
  world.write({ ".env": `PORT=80\nAPI_KEY=${crypto.randomUUID()}\n`, "notes.md": "A draft.\n" });
  // Git reads again every file that is as new as its index.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  world.git("status");
  const common = { cwd: world.project, env: world.env, expect: /^$/ };
  const hook = (name, example, event) => {
    const payload = world.payload(example, event);
    const stdin = (round) => JSON.stringify({ ...payload, tool_use_id: `${name} ${round}` });
    return { ...common, name, program: HOOKCTL, args: ["gate"], stdin };
  };
  const [empty, git, ...times] = await medians([
    emptyScript(world),
    { ...common, name: "git", program: "git", args: ["status", "--short"], expect: /notes/ },
    ...Object.entries(CALLS).flatMap(([name, { output, ...call }]) => [
      hook(name, call, "PreToolUse"),
      hook(name, { ...call, output }, "PostToolUse"),
    ]),
    // The first takes the snapshot that ends a turn, so the second has nothing to do.
    hook("the end of a turn", {}, "Stop"),
    hook("nothing to do", {}, "Stop"),
  ], RUNS);
  const cells = (time) => [time.toFixed(1), (time / empty).toFixed(2)];
  printTable(`Each hook: whole process, median of ${RUNS}`, [
    ["call", "ms before", "× empty", "ms after", "× empty"],
    ...Object.keys(CALLS).map((name, at) => [
      name,
      ...cells(times[2 * at]),
      ...cells(times[2 * at + 1]),
    ]),
  ]);
  const [idle, ratio] = cells(times.at(-1));
  console.log(`\nA hook with nothing to do takes ${idle} ms, which is ${ratio} × empty.`);
  console.log(`An empty Deno script takes ${empty.toFixed(1)} ms, and \`git status\` ${git.toFixed(1)} ms.`);
}
