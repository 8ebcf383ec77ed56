// Builds, proves every rule and recipe, and runs the tests. Arguments go to `deno test`, in place of all tests.
// The tests under other clients than Claude Code run when they are named, or with HOOKCTL_TEST_AGENTS=1.
import { CHECKOUT, HOOKCTL, spawn, World } from "./support/world.ts";

const totals = { passed: 0, failed: 0, skipped: 0 };

/** Runs this Deno, which need not be on the PATH. */
async function deno(...args) {
  const { success } = await new Deno.Command(Deno.execPath(), { args, cwd: CHECKOUT, stdin: "null" }).spawn().status;
  return success;
}

async function selftest() {
  using world = new World({ git: false });
  const { code, stdout, stderr } = await spawn(HOOKCTL, ["selftest", "--cookbook"], {
    cwd: world.project,
    env: world.env,
  });
  console.log(`selftest: ${stdout}${stderr}`);
  totals[code === 0 ? "passed" : "failed"]++;
}

async function tests(targets) {
  const report = await Deno.makeTempFile({ suffix: ".xml" });
  const success = await deno("test", "-A", "--no-check", "--parallel", `--junit-path=${report}`, ...targets);
  const xml = await Deno.readTextFile(report).finally(() => Deno.remove(report));
  const count = (tag) => xml.match(new RegExp(`<(?:${tag})[ />]`, "g"))?.length ?? 0;
  const [all, failed, skipped] = ["testcase", "failure|error", "skipped"].map(count);
  totals.passed += all - failed - skipped;
  totals.skipped += skipped;
  // A file that does not load fails the run without a test of its own.
  totals.failed += Math.max(failed, success ? 0 : 1);
}

if (!await deno("run", "-A", "hookctl/build/main.ts")) totals.failed++;
else if (Deno.args.length > 0) {
  Deno.env.set("HOOKCTL_TEST_AGENTS", "1");
  await tests(Deno.args);
} else {
  await selftest();
  await tests(["--doc", "mod.ts", "gate", "lexer", "tests"]);
}
console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
Deno.exit(totals.failed > 0 ? 1 : 0);
