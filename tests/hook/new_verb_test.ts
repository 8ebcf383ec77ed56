import { designOf } from "../../hookctl/agents/claude/scaffold/design.ts";
import { withTokens } from "../../rules/examples/tokens.ts";
import { lintsOf } from "../lint/lints-of.ts";
import { assert } from "../support/assert.ts";
import { spawn, World } from "../support/world.ts";

const EDITS = "Edit|Write|NotebookEdit";

/** Intent, event, matcher, and the type or the script's job. */
const INTENTS = [
  ["Never run `terraform destroy`", "PreToolUse", "Bash", "match"],
  ["block deploys on Fridays", "PreToolUse", "Bash", "match"],
  ["Stop the agent from running `npm publish`", "PreToolUse", "Bash", "match"],
  ["Never run docker stop after changing files", "PreToolUse", "Bash", "match"],
  ["Block `git push` to protected branches", "PreToolUse", "Bash", "match"],
  ["Never edit `gen/`; run `make gen`", "PreToolUse", EDITS, "match"],
  ["Before committing, run `npm test`", "PreToolUse", "Bash", "check"],
  ["Run `npm test` before running `npm publish`", "PreToolUse", "Bash", "check"],
  ["Block pushes unless `make lint` passes", "PreToolUse", "Bash", "check"],
  ["Never edit files in generated/", "PreToolUse", EDITS, "match"],
  ["Block writes to *.log files", "PreToolUse", EDITS, "match"],
  ["Don't read secrets/prod.key", "PreToolUse", "Read", "match"],
  ["Ask before mcp__github__merge_pull_request", "PreToolUse", "mcp__github__merge_pull_request", "match"],
  ["Reject prompts that contain an API key", "UserPromptSubmit", undefined, "match"],
  ["Add the output of `date` to every prompt", "UserPromptSubmit", undefined, "context"],
  ["After editing, run `prettier --write`", "PostToolUse", EDITS, "check"],
  ["Format Python files", "PostToolUse", EDITS, "check"],
  ["Don't finish until `make test` passes", "Stop", undefined, "check"],
  ["make sure tests pass before stopping", "Stop", undefined, "check"],
  ["Log every shell command", "PostToolUse", "Bash", "observe"],
  ["Log failed commands", "PostToolUseFailure", "Bash", "observe"],
  ["Notify me when Claude needs my input", "Notification", undefined, "observe"],
  ["Play a sound when Claude is done", "Stop", undefined, "observe"],
  ["Record when the session ends", "SessionEnd", undefined, "observe"],
  ["At session start, run `git status`", "SessionStart", undefined, "context"],
  ["After compaction, remind the agent to use pnpm", "SessionStart", "compact", "context"],
  ["Before finishing, judge whether the request was really met", "Stop", undefined, "prompt"],
  ["Block commit commands whose message is vague", "PreToolUse", "Bash", "prompt"],
  ["Before stopping, inspect the diff and decide whether it needs docs", "Stop", undefined, "agent"],
];

Deno.test("the intent picks the event, the matcher and the type", () => {
  for (const [intent, ...expected] of INTENTS) {
    const { event, matcher, type, job } = designOf(intent, { stops: [] });
    assert.deepEqual([event, matcher, type === "command" ? job : type], expected, intent);
  }
});

Deno.test("a guard stops what the intent forbids, not the route that it names", () => {
  const cases = [
    ["Use `pnpm add` instead of `npm install`", "npm install x", "pnpm add x"],
    [
      "Never run `git push --force`; use `git push --force-with-lease`",
      "git push a --force",
      "git push --force-with-lease",
    ],
    ["never run terraform destroy in this repo", "terraform destroy", "terraform plan"],
    ["Before committing, run `npm test`", "git commit -m x", "npm test"],
    ["Run `npm test` before running `npm publish`", "npm publish", "npm test"],
    ["Block force pushes", "git push -f", "git push"],
    ["Never edit `*.lock` or `dist/`", "a/yarn.lock", "distance/lock"],
  ];
  for (const [intent, stopped, passed] of cases) {
    const finds = (text) => designOf(intent, { stops: [] }).patterns.some((pattern) => new RegExp(pattern).test(text));
    assert.deepEqual([finds(stopped), finds(passed)], [true, false], intent);
  }
});

Deno.test("only a command that the intent orders is run", () => {
  const ordered = [
    "Run `x` after editing",
    "When done, run `x`",
    "Format files with `x`",
    "Block commits if `x` fails",
  ];
  for (const intent of ordered) assert.equal(designOf(intent, { stops: [] }).command, "x", intent);
  const named = [
    "Stop the agent from running `x`",
    "It is unsafe to run `x`",
    "Never run `y`, run `x`",
    "Notify me when Claude tries to run `x`",
    "Log it if `x` fails",
    "After `x` succeeds, say so",
    "At session start, remind the agent to run `x`",
    "Warn about commands that start with `x`",
  ];
  for (const intent of named) assert.equal(designOf(intent, { stops: [] }).command, undefined, intent);
});

async function scaffolded(world, ...args) {
  const { code, stdout, stderr } = await world.hookctl(["hook", "new", "--json", ...args]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

/** Arguments for `hook new` and for `hook test`, the failure mode, and the first verdict after the unfamiliar call. */
const SCAFFOLDS = [
  [["Never run `terraform destroy`"], ["--deny", "terraform destroy", "--pass", "terraform plan"], "closed", "block"],
  [["Ask before `npm publish`", "--fail", "open", "--user"], ["--deny", "npm publish"], "open", "ask"],
  [["Never edit generated/", "--local"], ["--deny", "generated/a.ts"], "closed", "block"],
  [["Before committing, run `false`"], ["--deny", "git commit -m x"], "closed", "block"],
  [["Never write secrets to files"], [], "closed", "block"],
  [["Reject prompts with a token"], [], "closed", "block"],
  [["Refuse deploys", "--event", "PermissionRequest"], ["--deny", "hookctl-try-me"], "closed", "block"],
  [["After editing, run `grep -q nothing README.md`"], ["--deny", "README.md"], "open", "block"],
  [["Don't finish until `false` passes"], [], "open", "block"],
  [["Keep going", "--event", "TaskCompleted"], [], "open", "pass"],
  [["Log every shell command"], [], "open", "pass"],
  [["Notify me when Claude is waiting", "--run", "true"], [], undefined, "pass"],
  [["At session start, run `echo hello`"], [], undefined, "context"],
  [["After compaction, remind the agent to use pnpm"], [], undefined, "context"],
];

for (const language of ["python", "node"]) {
  Deno.test(`every ${language} scaffold passes hook test and the lints`, async () => {
    using world = new World({ name: "my shöp", files: { "README.md": "", ".gitignore": "*.local.json\n" } });
    for (const [args, trial, failure, verdict] of SCAFFOLDS) {
      const { handler } = await scaffolded(world, ...args, "--language", language);
      const report = JSON.parse((await world.hookctl(["hook", "test", handler.command, "--json", ...trial])).stdout);
      assert.deepEqual(report.mistakes.filter(({ id }) => id !== "slow"), [], args[0]);
      const first = report.trials.find(({ role }) => role !== "unfamiliar");
      assert.deepEqual([report.failure, first.verdict], [failure, verdict], args[0]);
      assert.equal(handler.async, /^(?:Log|Notify)/.test(args[0]) || undefined);
    }
    await scaffolded(world, "Before finishing, judge whether the request was really met");
    assert.deepEqual(await lintsOf(world), []);
    const log = "~/.claude/hook-logs/log-every-shell-command.jsonl";
    assert.equal(JSON.parse(world.read(log).trim().split("\n").at(-1)).subject, "ls");
    assert.equal(Deno.statSync(world.path(log)).mode & 0o077, 0);
  });

  Deno.test(`the intent stays text in a ${language} script`, async () => {
    using world = new World();
    const intent =
      "Block it \"\"\" ''' */ $(touch a) ${b} \\\nimport os; os.system('touch c')\r\u2028é 🙂 \x1b $ARGUMENTS TEXT";
    const { script } = await scaffolded(
      world,
      intent,
      "--stops",
      "deploy (now",
      "--matcher",
      "Bash",
      "--language",
      language,
    );
    const stdin = JSON.stringify(world.payload("deploy (now"));
    const { stdout } = await spawn(script, [], { stdin, cwd: world.project, env: world.env });
    assert.equal(JSON.parse(stdout).hookSpecificOutput.permissionDecisionReason, intent);
    assert.equal(world.git("status", "--porcelain"), "?? .claude/\n");
    const { handler } = await scaffolded(world, intent, "--type", "prompt");
    assert.equal(handler.prompt.split("$ARGUMENTS").length, 2);
  });
}

Deno.test("hook new overwrites nothing, and changes nothing when it refuses", async () => {
  using world = new World({
    files: { ".claude/settings.json": '{\n\t"model": "opus"\n}\n', ".claude/hooks/mine.py": "mine" },
  });
  await scaffolded(world, "Never run `a`");
  assert.match(world.read(".claude/settings.json"), /^\{\n\t"model": "opus",\n\t"hooks"/);
  world.write({ ".claude/settings.local.json": "{,}" });
  world.commit();
  const refusals = [
    [["Never run `a`"], /has this hook already/],
    [["Never run `b`", "--name", "mine"], /exists already/],
    [["Never run `b`", "--local"], /not strict JSON/],
    [["Never run `b`", "--name", "../b"], /--name/],
    [["Never run `b`", "--matcher", "bash"], /Did you mean "Bash"/],
    [["Log commands", "--fail", "closed"], /cannot fail closed/],
    [["Greet", "--event", "SessionStart", "--type", "prompt"], /does not run on SessionStart/],
    [[withTokens("Send with {{github_token}}")], /secret/],
  ];
  for (const [args, message] of refusals) {
    const { code, stderr } = await world.hookctl(["hook", "new", ...args]);
    assert.notEqual(code, 0);
    assert.match(stderr, message);
  }
  assert.match(
    (await world.hookctl(["hook", "new", "Never run `b`", "--dry-run"])).stdout,
    /^#!.*"onFailure": "block"/s,
  );
  assert.equal(world.git("status", "--porcelain"), "");
});

Deno.test("hook new writes through no link out of the project", async () => {
  using world = new World({ files: { "~/elsewhere/keep": "", ".claude/keep": "" } });
  Deno.symlinkSync(world.path("~/elsewhere"), world.path(".claude/hooks"));
  assert.match((await world.hookctl(["hook", "new", "Never run `a`"])).stderr, /outside the project/);
  assert.equal([...Deno.readDirSync(world.path("~/elsewhere"))].length, 1);
});
