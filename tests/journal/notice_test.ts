import { assert } from "../support/assert.ts";
import { JournalWorld } from "./support.ts";

const noticeOf = ({ after }) => after.answer.systemMessage;

Deno.test("the user and the agent are told what a call destroyed, and the command that is named brings it back", async () => {
  using world = new JournalWorld();
  await world.hookctl(["install"]);
  await world.user("echo plan > 'my plan.md'; echo mine >> src/app.ts");
  const before = world.tree();
  const { after: { answer } } = await world.script("rm 'my plan.md'; git checkout src; exit 1");
  assert.match(answer.systemMessage, /my plan\.md \(removed\)/);
  assert.match(answer.systemMessage, /src\/app\.ts \(replaced\)/);
  await world.user(/`([^`]*undo \w+ --yes)`/.exec(answer.hookSpecificOutput.additionalContext)[1]);
  assert.deepEqual(world.tree(), before);
});

Deno.test("a deleted `.git` is reported as one thing", async () => {
  using world = new JournalWorld();
  assert.match(noticeOf(await world.script("rm -rf .git")), /of yours:\n\.git \(removed\)\n/);
});

Deno.test("dropped commits and stashes are reported", async () => {
  for (
    const [work, script] of [
      ["git switch -qc spike; git commit -qm a --allow-empty; git switch -q main", "git branch -D spike"],
      ["echo mine >> README.md; git stash -q", "git stash drop"],
    ]
  ) {
    using world = new JournalWorld();
    await world.user(work);
    assert.match(noticeOf(await world.script(script)), /1 commit that no branch or stash holds/);
  }
});

Deno.test("a stash is the session's only if it made all the work in it", async (t) => {
  const mine = "echo mine >> README.md";
  const cases = {
    "its own work": [true, "true", "git stash -qu"],
    "the user's work too": [false, mine, "git stash -qu"],
    "only its own of both": [true, mine, "git stash -qu -- notes.md"],
    "the user's stash, popped and stashed again": [false, `${mine}; git stash -q`, "git stash pop -q; git stash -qu"],
  };
  for (const [name, [isOwn, work, stash]] of Object.entries(cases)) {
    await t.step(name, async () => {
      using world = new JournalWorld();
      await world.user(work);
      await world.act({ write: "notes.md", content: "one two\n" });
      await world.script(stash);
      assert.equal((await world.gate("git stash drop")).decision, isOwn ? "pass" : "ask");
      assert.equal(noticeOf(await world.script("git stash drop")) === undefined, isOwn);
    });
  }
});

Deno.test("everyday work on the user's unsaved files gets no notice", async (t) => {
  for (
    const script of [
      "git add -A; git commit -qm work",
      "git commit -qam work; git commit -q --amend -m better; git reset -q HEAD~",
      "git stash -qu",
      "git stash -qu; git stash pop -q",
      "git switch -qc next",
      "mv notes.md docs.md",
      "mkdir docs; mv notes.md docs/; echo more >> docs/notes.md",
      "echo more >> notes.md; sed -i s/two/2/ src/app.ts",
      "tr ' ' '\\n' < notes.md > n; mv n notes.md",
      "rm README.md",
      "rm -r node_modules dist; echo again > run.log",
      "git branch -d merged",
    ]
  ) {
    await t.step(script, async () => {
      using world = new JournalWorld();
      await world.user(
        "printf 'dist/\\n*.log\\n' >> .gitignore; git commit -qam ignore; git branch merged; mkdir node_modules dist; " +
          "echo a | tee node_modules/a.js dist/a.js dist/a.json run.log; echo one two three | tee notes.md >> src/app.ts",
      );
      const result = await world.script(script);
      assert.equal(result.ran.code, 0, result.ran.stderr);
      assert.equal(noticeOf(result), undefined);
    });
  }
});

Deno.test("the session owns what its own calls made, and nothing else", async (t) => {
  const edit = { write: "notes.md", content: "one two three four\n" };
  const cases = {
    "a file that it wrote": [true, (world) => world.act(edit)],
    "a file that its script made": [true, (world) => world.script("echo a > notes.md")],
    "a copy with an old date": [true, (world) => world.script("cp README.md notes.md; touch -d 2020-01-01 notes.md")],
    "its file, in a later turn": [true, async (world) => (await world.act(edit), world.endTurn())],
    "the user's file that it edited": [false, async (world) => {
      await world.user("echo one two three > notes.md");
      await world.act(edit);
    }],
    "its file that the user edited": [false, async (world) => {
      await world.act(edit);
      await world.user("echo five >> notes.md");
    }],
    "a file that the user made between two calls": [false, async (world) => {
      await world.script("true");
      await world.user("sleep 0.03; echo a > notes.md");
    }],
    "the user's file that it moved": [false, async (world) => {
      await world.user("echo a > old.md");
      await world.script("mv old.md notes.md");
    }],
    "the user's file that it stashed and brought back": [false, async (world) => {
      await world.user("echo a > notes.md");
      await world.script("git stash -qu");
      await world.script("git stash pop -q");
    }],
    "what it took out of the user's stash": [false, async (world) => {
      await world.user("echo a > notes.md; git stash -qu");
      await world.script("git stash pop -q");
    }],
    "its own file that it stashed and brought back": [true, async (world) => {
      await world.act(edit);
      await world.script("git stash -qu");
      await world.script("git stash pop -q");
    }],
    "another session's file": [false, (world) => world.act(edit, { session: "other" })],
    "a file that the user made while a call waited for approval": [false, async (world) => {
      const payload = world.payload("make");
      await world.send(payload);
      await world.user("echo a > notes.md; sleep 1.2");
      await world.send({ ...payload, hook_event_name: "PostToolUse", duration_ms: 5 });
    }],
  };
  for (const [name, [isOwn, make]] of Object.entries(cases)) {
    await t.step(name, async () => {
      using world = new JournalWorld();
      await make(world);
      assert.equal((await world.gate("rm -rf notes.md")).decision === "pass", isOwn);
      assert.equal(noticeOf(await world.script("rm notes.md")) === undefined, isOwn);
    });
  }
});

Deno.test("with snapshots off nothing is stored, and everything is the user's", async () => {
  using world = new JournalWorld({ settings: { enabled: false } });
  await world.act({ write: "notes.md", content: "a\n" });
  assert.notEqual((await world.gate("rm -rf notes.md")).decision, "pass");
  assert.equal(world.exists(world.store), false);
  assert.match((await world.hookctl(["undo"])).stderr, /switched off/);
});
