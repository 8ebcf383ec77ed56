import { eventOfExample, exampleHost, validate } from "../support/language.ts";
import { judgeAndRewrite } from "../../rules/rewrite/mod.ts";
import { RuleSet } from "../../rules/verdict/rule-set.ts";
import { RECIPES } from "../../cookbook/mod.ts";
import { assert } from "../support/assert.ts";
import { spawn, World } from "../support/world.ts";

const RULES = new RuleSet(validate(RECIPES.scratch).content.rules);
const FOLDERS = { home: "/home/dev", project: "/p", config: "/home/dev/.claude" };
const TWINS = { ignored: [".scratch/tmp/old.txt", ".scratch/tmp/dir/old.txt"] };

/** A command, and what it becomes with `§` for the scratch folder. Without the second it stays as it is. */
const CASES = [
  ["echo hi > /tmp/a", "echo hi > §/tmp/a"],
  ['echo hi >"/tmp/a b"; cat "/tmp/a b"', 'echo hi >§"/tmp/a b"; cat §"/tmp/a b"'],
  ["make 2>/tmp/a &>/var/tmp/a", "make 2>§/tmp/a &>§/var/tmp/a"],
  ["make | tee /tmp/a && wc -l < /tmp/a", "make | tee §/tmp/a && wc -l < §/tmp/a"],
  ["touch /tmp/a", "touch §/tmp/a"],
  ["cp README.md /tmp/a", "cp README.md §/tmp/a"],
  ["dd if=README.md of=/tmp/a", "dd if=README.md of=§/tmp/a"],
  ["curl -o /tmp/a https://example.com/tmp/a", "curl -o §/tmp/a https://example.com/tmp/a"],
  ["curl --output=/tmp/a https://example.com", "curl --output=§/tmp/a https://example.com"],
  ["mkdir /tmp/b && cd /tmp/b && echo x > a", "mkdir §/tmp/b && cd §/tmp/b && echo x > a"],
  ["mkdir /tmp/b; cd /tmp/b; mytool build .", "mkdir §/tmp/b; cd §/tmp/b; mytool build ."],
  ["mkdir /tmp/b && tar xf a.tgz -C /tmp/b", "mkdir §/tmp/b && tar xf a.tgz -C §/tmp/b"],
  ["mkdir /tmp/b && unzip a.zip -d /tmp/b", "mkdir §/tmp/b && unzip a.zip -d §/tmp/b"],
  ["mkdir /tmp/b && git -C /tmp/b init", "mkdir §/tmp/b && git -C §/tmp/b init"],
  ["mkdir -p /tmp/b/{c,d}", "mkdir -p §/tmp/b/{c,d}"],
  ["cp README.md /tmp/", "cp README.md §/tmp/"],
  ["export LOG=/tmp/a; make > $LOG", "export LOG=§/tmp/a; make > $LOG"],
  ["[ -s /tmp/a ] || make > /tmp/a", "[ -s §/tmp/a ] || make > §/tmp/a"],
  ["if [[ -f /tmp/old.txt ]]; then test -e /tmp/other; fi", "if [[ -f §/tmp/old.txt ]]; then test -e /tmp/other; fi"],
  ["for f in /tmp/old.txt /tmp/other; do cat $f; done", "for f in §/tmp/old.txt /tmp/other; do cat $f; done"],
  ["find /tmp/dir -name '*.txt' -delete", "find §/tmp/dir -name '*.txt' -delete"],
  ["gh pr create --body-file /tmp/old.txt", "gh pr create --body-file §/tmp/old.txt"],
  ["mkdir -p /tmp/b && cc -o /tmp/b/x x.c && /tmp/b/x", "mkdir -p §/tmp/b && cc -o §/tmp/b/x x.c && §/tmp/b/x"],
  ["bash -c 'echo hi > /tmp/a'", "bash -c 'echo hi > §/tmp/a'"],
  ["cat > /tmp/a <<EOF\nsee /tmp/a\nEOF", "cat > §/tmp/a <<EOF\nsee /tmp/a\nEOF"],
  ["echo hi > /tmp/a; echo /tmp/a", "echo hi > §/tmp/a; echo /tmp/a"],
  ['out=/tmp/a; make > $out; cat "$out"', 'out=§/tmp/a; make > $out; cat "$out"'],
  ["echo hi > /tmp/a; cd /tmp; cat a", "echo hi > §/tmp/a; cd /tmp; cat §/tmp/a"],
  ["echo hi > /tmp/x/../a", "echo hi > §/tmp/a"],
  ["echo hi > /tmp/.gitignore", "echo hi > §/tmp/.gitignore"],
  ["sort /tmp/in > /tmp/a; cp /tmp/a /tmp/in", "sort /tmp/in > §/tmp/a; cp §/tmp/a §/tmp/in"],
  ["echo hi > /tmp/a.o; rm /tmp/*.o", "echo hi > §/tmp/a.o; rm §/tmp/*.o"],
  [`python3 -c 'open("/tmp/a", "w").write("x")'`, `python3 -c 'open("§/tmp/a", "w").write("x")'`],
  ["echo 'print(1)' > /tmp/a.py && python3 /tmp/a.py", "echo 'print(1)' > §/tmp/a.py && python3 §/tmp/a.py"],

  ["cat /tmp/old.txt /tmp/other.txt", "cat §/tmp/old.txt /tmp/other.txt"],
  ["echo hi >> /tmp/old.txt", "echo hi >> §/tmp/old.txt"],
  ["sed -i s/a/b/ /tmp/old.txt", "sed -i s/a/b/ §/tmp/old.txt"],
  ["rm /tmp/old.txt", "rm §/tmp/old.txt"],
  ["mytool --config=/tmp/old.txt /tmp/old.txt", "mytool --config=§/tmp/old.txt §/tmp/old.txt"],
  ["CONFIG=/tmp/old.txt mytool", "CONFIG=§/tmp/old.txt mytool"],
  ["sudo cat /tmp/old.txt", "sudo cat §/tmp/old.txt"],
  ["cat /tmp/*.txt /tmp/*.log", "cat §/tmp/*.txt /tmp/*.log"],
  ["ls /tmp/dir/", "ls §/tmp/dir/"],
  ["cd /tmp && cat old.txt", "cd /tmp && cat §/tmp/old.txt"],
  ["grep x /tmp/old.txt", "grep x §/tmp/old.txt"],

  ["cat /tmp/other.txt"],
  ["cat /tmp/dir/other.txt"],
  ["echo hi >> /tmp/other.txt"],
  ["rm -f /tmp/other.txt"],
  ["ls /tmp /var /"],
  ["mkdir -p /tmp"],
  ["cd /tmp && echo hi > a && cat /tmp/a"],
  ["echo hi > /tmp/../etc/a"],
  ["echo hi > /tmpfile"],
  ["echo hi > tmp/a"],
  ["echo hi > /p/.scratch/tmp/a"],
  ['echo hi > "$(mktemp)"'],
  ["echo hi > /tmp/a-$$"],
  ["echo /tmp/old.txt"],
  ["ssh web 'cat /tmp/old.txt > /tmp/a'"],
  ["docker exec db cat /tmp/old.txt"],
  ["[ $a = /tmp/old.txt ]"],
  ["git commit -m /tmp/old.txt"],
  ["grep /tmp/old.txt README.md"],
  ["f=/tmp/in; sort $f > sorted; cp sorted $f"],
  ["echo hi > /tmp/a; mytool --mount /tmp/a:/data"],
  ["echo hi > /tmp/claude-0/a"],
];

async function rewritten(example, folders = FOLDERS) {
  const event = eventOfExample(example, "PreToolUse", folders);
  return await judgeAndRewrite(event, RULES, exampleHost(TWINS, folders));
}

Deno.test("the scratch redirect moves what is created, and follows twins", async () => {
  const wrong = [];
  for (const [command, expected] of CASES) {
    const got = (await rewritten(command)).updatedInput?.command;
    if (got !== expected?.replaceAll("§", "/p/.scratch")) wrong.push({ command, got });
    else if (got && (await rewritten(got)).updatedInput) wrong.push({ command, isRewrittenAgain: true });
  }
  assert.deepEqual(wrong, []);
});

Deno.test("file tools create a twin with Write, and otherwise follow one", async () => {
  const pathAfter = async (tool, file_path) =>
    (await rewritten({ tool, input: { file_path } })).updatedInput?.file_path;
  assert.equal(await pathAfter("Write", "/tmp/new.txt"), "/p/.scratch/tmp/new.txt");
  assert.equal(await pathAfter("Write", "/p/new.txt"), undefined);
  for (const tool of ["Read", "Edit"]) {
    assert.equal(await pathAfter(tool, "/tmp/old.txt"), "/p/.scratch/tmp/old.txt");
    assert.equal(await pathAfter(tool, "/tmp/new.txt"), undefined);
  }
});

Deno.test("a use that cannot be redirected gets the real path", async () => {
  const { updatedInput, notes } = await rewritten("d=/tm; cat ${d}p/old.txt");
  assert.equal(updatedInput, undefined);
  assert.match(notes[0], /not redirected.*\/p\/\.scratch\/tmp\/old\.txt/);
});

Deno.test("redirected commands work in a project with an awkward path, and git ignores the folder", async () => {
  using world = new World({ name: `work/it's a "café" $HOME` });
  world.write({ "~/.claude/hookctl/scratch.jsonc": RECIPES.scratch });
  const temp = `${world.root}/tmp`;
  const commands = [
    `echo one > ${temp}/deep/a && cat "${temp}/deep/a"`,
    `bash -c 'echo one > ${temp}/b; cat ${temp}/b'`,
    `bash -c "echo one > ${temp}/c; cat '${temp}/c'"`,
    `sh <<'EOF'\necho one > ${temp}/d; cat ${temp}/d\nEOF`,
    `mkdir ${temp}/e && echo one > ${temp}/e/f && echo "$(cat ${temp}/e/f)"`,
    `f="${temp}/g"; echo one > "$f"; cat "$f"`,
    `cat ${temp}/deep/a`,
  ];
  for (const command of commands) {
    const { updatedInput, additionalContext, permissionDecision } =
      (await world.gate(command)).answer.hookSpecificOutput;
    assert.equal(permissionDecision, undefined);
    assert.ok(additionalContext.includes(`${world.project}/.scratch${temp}/`), command);
    const { stdout, stderr } = await spawn("bash", ["-c", updatedInput.command], {
      cwd: world.project,
      env: world.env,
    });
    assert.equal(stdout + stderr, "one\n", updatedInput.command);
  }
  assert.ok(!world.exists(temp));
  assert.equal(world.git("status", "--porcelain"), "");
  assert.equal((await world.gate("rm -rf .scratch")).decision, "pass");
});

Deno.test("nothing is redirected through a committed link, or out of a worktree", async () => {
  using world = new World();
  world.write({ "~/.claude/hookctl/scratch.jsonc": RECIPES.scratch, "~/other/keep": "" });
  world.git("worktree", "add", "-q", `${world.root}/tree`);
  assert.equal((await world.gate(`echo hi > ${world.root}/tree/a`)).stdout, "");
  Deno.symlinkSync(world.path("~/other"), world.path(".scratch"));
  assert.equal((await world.gate(`echo hi > ${world.root}/a`)).stdout, "");
  assert.deepEqual([...Deno.readDirSync(world.path("~/other"))].map(({ name }) => name), ["keep"]);
});

Deno.test("a call goes ahead unchanged if the scratch folder cannot be made", async () => {
  using world = new World({ files: { ".scratch": "a file" } });
  world.write({ "~/.claude/hookctl/scratch.jsonc": RECIPES.scratch });
  const { answer } = await world.gate(`echo hi > ${world.root}/a`);
  assert.equal(answer.hookSpecificOutput, undefined);
  assert.match(answer.systemMessage, /not redirected/);
});
