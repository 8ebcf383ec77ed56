import { spawn, World } from "../support/world.ts";
import { printTable } from "./measure.ts";

const RUNS = 31;
const OPAQUE = "./tool";
const OFF = { "~/.claude/hookctl/own.jsonc": { snapshots: { enabled: false } } };

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** A repository in the middle of work: some changed files, some new ones, and dependencies. */
function repository(files, unsaved) {
  const world = new World({ files: { ".gitignore": "node_modules/\n.env\n" } });
  const nameOf = (at) => `lib/part${Math.floor(at / 100)}/file${at}.ts`;
  for (let at = 0; at < files; at++) world.write({ [nameOf(at)]: `export const value = ${at};\n` });
  world.git("-c", "gc.auto=0", "add", "-A");
  world.git("-c", "gc.auto=0", "commit", "-qm", "work");
  for (let at = 0; at < unsaved; at++) world.write({ [at % 2 ? nameOf(at * 3) : `notes/${at}.md`]: `Draft ${at}.\n` });
  world.write({ ".env": "PORT=80\n", "node_modules/a/index.js": "" });
  return world;
}

/** The time of the hook before a call and of the one after it. `work` is what the call does. */
async function hooksOf(world, step, work = () => {}) {
  const payload = world.payload(step);
  const send = async (hook_event_name) => {
    const { stdout, stderr } = await world.send({ ...payload, hook_event_name, tool_response: {} });
    if (stdout) throw new Error(`the gate printed: ${stdout}${stderr}`);
  };
  const before = await timed(() => send("PreToolUse"));
  work();
  return [before, await timed(() => send("PostToolUse"))];
}

async function costRow(files, unsaved) {
  using world = repository(files, unsaved);
  // Git reads again every file that is as new as its index.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  world.git("status");
  const off = Object.assign(Object.create(world), {
    env: { ...world.env, HOME: `${world.root}/off` },
    home: `${world.root}/off`,
  });
  off.write(OFF);
  const times = { status: [], call: [], edit: [], plainCall: [], plainEdit: [] };
  const sum = ([before, after]) => before + after;
  for (let run = 0; run < RUNS; run++) {
    const content = `export const value = ${run};\n`;
    const edit = { tool: "Edit", input: { file_path: "lib/part0/file0.ts", old_string: "value", new_string: "value" } };
    times.status.push(await timed(() => spawn("git", ["status"], { cwd: world.project, env: world.env })));
    times.plainEdit.push(sum(await hooksOf(off, edit)));
    times.edit.push(sum(await hooksOf(world, edit, () => world.write({ "lib/part0/file0.ts": content }))));
    times.plainCall.push(sum(await hooksOf(off, OPAQUE)));
    times.call.push(sum(await hooksOf(world, OPAQUE)));
  }
  const { status, call, edit, plainCall, plainEdit } = Object.fromEntries(
    Object.entries(times).map(([name, each]) => [name, median(each)]),
  );
  const figures = [status, call - plainCall, call - plainCall - status, edit - plainEdit];
  return [files.toLocaleString("en"), unsaved.toLocaleString("en"), ...figures.map((each) => each.toFixed(1))];
}

async function storeSize(world) {
  const { stdout } = await spawn("du", ["-sk", world.path("~/.claude/hookctl/state/journal")], { env: world.env });
  return `${(parseInt(stdout) / 1024).toFixed(1)} MB`;
}

async function firstCalls(count, kilobytes) {
  using world = repository(100, 0);
  Deno.mkdirSync(world.path("data"));
  const bytes = new Uint8Array(kilobytes << 10);
  for (let at = 0; at < count; at++) {
    crypto.getRandomValues(bytes.subarray(0, 1000));
    Deno.writeFileSync(world.path(`data/${at}.bin`), bytes);
  }
  const steps = [];
  for (let call = 0; call < 3; call++) {
    const [before, after] = await hooksOf(world, OPAQUE);
    steps.push(`${(before + after).toFixed(0)} ms, ${await storeSize(world)}`);
  }
  return [`${count.toLocaleString("en")} × ${kilobytes.toLocaleString("en")} KB`, ...steps];
}

/** Half of the calls edit one of 40 files of 20 KB, and half are commands that rewrite a file of 5 KB. */
async function longSession() {
  using world = repository(5000, 20);
  for (let call = 0; call < 1000; call++) {
    const [path, lines] = call % 2 ? ["report.json", 200] : [`lib/part1/file${100 + call % 80}.ts`, 800];
    const content = `${"export const answer = 42;\n".repeat(lines)}// ${call}\n`;
    await hooksOf(world, call % 2 ? OPAQUE : { write: path, content }, () => world.write({ [path]: content }));
  }
  const undo = await timed(() => world.hookctl(["undo", "--list"]));
  console.log(
    `\nAfter 1,000 calls the store takes ${await storeSize(world)}, and \`undo --list\` ${undo.toFixed(0)} ms.`,
  );
}

export async function journal() {
  const rows = [["files", "unsaved", "`git status`", "a command", "less `git status`", "an Edit"]];
  for (const [files, unsaved] of [[5000, 20], [5000, 1000], [100_000, 20]]) rows.push(await costRow(files, unsaved));
  printTable(`What snapshots add to both hooks of a call: ms, median of ${RUNS}`, rows);
  printTable("The first calls with untracked data: both hooks, and the store's size", [
    ["data", "first", "second", "third"],
    await firstCalls(100, 10_240),
    await firstCalls(20_000, 4),
  ]);
  await longSession();
}
