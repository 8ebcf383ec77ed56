import { VERBS } from "../../hookctl/verbs/mod.ts";
import { HOOKCTL, World } from "../support/world.ts";
import { medians, printTable } from "./measure.ts";
import { writeTranscripts } from "./replay.ts";

const FORCE = "git push -f";

/** Each verb's arguments and what it must print, in an order in which each has something to do on every round. */
const CALLS = [
  ["install", [], /\S/],
  ["doctor", [], /PASS/],
  ["check", [FORCE], /deny/],
  ["explain", [FORCE], /verdict/],
  ["rules list", [], /git-force-push/],
  ["rules show", ["git-force-push"], /when/],
  ["rules new", ["--from", "make deploy"], /examples/],
  ["rules add", ["--id", "mine", "--runs", "tool", "--deny", "No."], /Added/],
  ["rules disable", ["mine"], /is off/],
  ["rules enable", ["mine"], /is on/],
  ["rules remove", ["mine"], /Removed/],
  ["init", ["--yes"], /\S/],
  ["cookbook list", [], /scratch/],
  ["cookbook show", ["scratch"], /rules/],
  ["cookbook add", ["no-verify"], /no-verify/],
  ["audit", [], /generated/],
  ["selftest", [], / 0 failures/],
  ["trust", ["--yes"], /rust/],
  ["log", [], /deny/],
  ["stats", [], /git-force-push/],
  ["allow-once", [FORCE], /passes once/],
  ["replay", [], /1,000 calls/],
  ["hook new", ["--event", "Stop", "--run", "tool", "--dry-run"], /\S/],
  ["hook test", ["true"], /\S/],
  ["events", [], /PreToolUse/],
  ["completions", ["zsh"], /compdef/],
  ["uninstall", [], /\S/],
];

export async function verbs() {
  using world = new World({ files: { "CLAUDE.md": "- Never edit `generated/`.\n", "generated/api.ts": "" } });
  writeTranscripts(world, 1000, 100);
  await world.gate(FORCE);
  const contestants = CALLS.map(([name, args, expect]) => ({
    name,
    program: HOOKCTL,
    args: [...name.split(" "), ...args],
    cwd: world.project,
    env: world.env,
    expect,
  }));
  const times = await medians(contestants, 5);
  printTable("Verbs: whole process, median of 5", [
    ["verb", "ms"],
    ...contestants.map(({ name }, index) => [name, times[index].toFixed(0)]),
  ]);
  const untimed = VERBS.map(({ name }) => name).filter((name) =>
    name !== "gate" && !CALLS.some(([timed]) => timed === name)
  );
  if (untimed.length > 0) console.log(`\nNot timed: ${untimed.join(", ")}`);
}
