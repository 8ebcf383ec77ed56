import { assert } from "../support/assert.ts";
import { assertLosses, shop } from "./support.ts";

Deno.test("a clean repository has nothing to lose", async () => {
  using world = shop();
  world.write({ "build/out.js": "", "node_modules/x/index.js": "" });
  Deno.removeSync(world.path("src/index.ts"));
  await assertLosses(world, {
    "git reset --hard": false,
    "git reset --hard origin/main": false,
    "git checkout -- .": false,
    "git clean -fdx": false,
    "git stash clear": false,
    "git branch -D missing": false,
    "git -C /nonexistent/repository reset --hard": false,
    "echo x > build/out.js && git reset --hard": false,
    "echo x > README.md && git reset --hard": /^README.md \(modified\)$/,
  });
});

Deno.test("discards name the changes that they take, staged or not", async () => {
  using world = shop({ "app/[id]/page.tsx": "", 'é "x".txt': "" });
  world.write({ "README.md": "staged\n" });
  world.git("add", "README.md");
  world.write({ "src/app.ts": "changed\n", "app/[id]/page.tsx": "changed\n", 'é "x".txt': "changed\n" });
  await assertLosses(world, {
    "git checkout README.md": false,
    "git restore src/index.ts": false,
    "git checkout HEAD README.md": /^README.md \(modified\)$/,
    "git restore --staged README.md && git restore README.md": /^README.md/,
    "git restore src": /^src\/app.ts \(modified\)$/,
    "git restore 'app/[id]/page.tsx'": /page.tsx/,
    "git restore '*.txt'": /^é "x".txt \(modified\)$/,
    "cd src && git checkout .": /^src\/app.ts \(modified\)$/,
    "cd src && git reset --hard": /README.md/,
    "git -C src stash && git reset --hard": false,
    "git commit -m x && git reset --hard": /^app.*src\/app.ts/,
    "git commit -am x && git reset --hard": false,
  });
});

Deno.test("taking one side of a conflict loses nothing", async () => {
  using world = shop();
  for (const name of ["one", "two"]) {
    world.git("checkout", "-qb", name, "main");
    world.write({ "README.md": name });
    world.commit();
  }
  assert.throws(() => world.git("merge", "one"));
  await assertLosses(world, { "git checkout --theirs README.md": false, "git reset --hard": /conflicted/ });
});

Deno.test("clean takes what its flags say", async () => {
  using world = shop();
  world.write({ "notes/plan.md": "", "data/users.csv": "", "dist/app.js": "", "clone/a.txt": "" });
  world.git("init", "-q", "clone");
  await world.startSession();
  world.write({ "src/try.ts": "" });
  await assertLosses(world, {
    "git clean -f": /^src\/try.ts \(untracked\)$/,
    "git clean -f src/try.ts": false,
    "git clean -fd": /^notes\/plan.md \(untracked\), src\/try.ts \(untracked\)$/,
    "git clean -ffd": /clone \(a git repository\)/,
    "git clean -fdX": /^data\/users.csv \(ignored\)$/,
    "git clean -fdX -- dist": false,
    "git clean -fd -e notes -e try.ts": false,
    "git stash -u && git clean -fd": false,
    "git stash -u && git clean -fdx": /^data/,
  });
});

Deno.test("stashes are counted", async () => {
  using world = shop();
  world.write({ "README.md": "stashed\n" });
  world.git("stash");
  await assertLosses(world, {
    "git stash drop": /^stash@\{0\}$/,
    "git stash clear": /^1 stash$/,
    "git stash drop 1": false,
    "git stash pop && git stash clear": false,
  });
});

Deno.test("commits are lost only with their last holder", async () => {
  using world = shop();
  world.git("branch", "merged");
  for (const name of ["tagged", "pushed", "twin", "spike"]) {
    world.git("checkout", "-qb", name, "main");
    world.write({ "README.md": name });
    world.commit();
  }
  world.git("tag", "v1", "tagged");
  world.git("branch", "copy", "twin");
  world.git("update-ref", "refs/remotes/origin/pushed", "pushed");
  await assertLosses(world, {
    "git branch -D merged tagged pushed twin": false,
    "git branch -D twin copy": /only twin holds/,
    "git checkout main && git branch -D spike": /^1 commit that only spike holds$/,
    "git checkout main && git merge spike && git branch -D spike": false,
    "git reset --hard HEAD~1": /^1 commit/,
    "git reset --hard spike": false,
    "git branch backup && git reset --hard HEAD~1": false,
    "git checkout pushed && git reset --hard HEAD~1": false,
  });
});

Deno.test("a linked worktree has its own state", async () => {
  using world = shop();
  for (const name of ["../clean", "../busy"]) world.git("worktree", "add", "-q", name);
  world.write({ "../busy/src/app.ts": "changed\n" });
  await assertLosses(world, {
    "git worktree remove --force ../clean": false,
    "git worktree remove --force ../busy": /busy\/src\/app.ts/,
    "git -C ../clean reset --hard": false,
    "git stash && git -C ../busy reset --hard": /busy\/src\/app.ts/,
    "git -C ../busy stash && git -C ../busy/src reset --hard": false,
    "rm -rf ../clean/src ../busy/node_modules ../busy/build": false,
    "rm -rf ../busy/src": /busy\/src\/app.ts/,
    "rm -rf ../busy": /a git repository/,
  });
});

Deno.test("configured aliases are followed", async () => {
  using world = shop();
  world.git("config", "alias.pf", "push --force");
  world.git("config", "alias.wipe", '!f() { rm -rf "$1"; }; f');
  const { hits: [hit] } = await world.judge("git pf origin");
  assert.equal(hit.rule.id, "git-force-push");
  assert.equal(hit.effects[0].chain[0], "git pf origin");
  assert.equal((await world.judge("git wipe ~")).decision, "deny");
  assert.equal((await world.judge("git wipe build")).decision, undefined);
});

Deno.test("users' rules see branches, dirt, flags and git's file effects", async () => {
  using world = shop({ "gen/api.ts": "" });
  const rules = {
    "on-main": { runs: "git commit", branch: "main" },
    "dirty-pull": { runs: "git pull", dirty: true },
    "no-verify": { runs: "git commit --no-verify" },
    "gen": { writes: "gen/**" },
  };
  world.write({
    "~/.claude/hookctl/own.jsonc": { rules: Object.entries(rules).map(([id, when]) => ({ id, when, deny: "No." })) },
  });
  const expected = {
    "git commit -m x": ["on-main"],
    "git checkout -b fix && git commit -m -n": [],
    "git switch -c fix && git commit -anm x": ["no-verify"],
    "git switch fix && git switch main && git commit": ["on-main"],
    "git pull": [],
    "echo x >> README.md && git pull": ["dirty-pull"],
    "git checkout HEAD~1 -- gen/api.ts": ["gen"],
    "git -C gen rm api.ts": ["gen"],
    "git mv README.md gen": ["gen"],
    "git apply <<'E'\n--- a/gen/api.ts\n+++ b/gen/api.ts\n@@ -0,0 +1 @@\n+x\nE": ["gen"],
    "git checkout .": [],
  };
  for (const [command, ids] of Object.entries(expected)) {
    assert.deepEqual((await world.judge(command)).hits.map((hit) => hit.rule.id), ids, command);
  }
});

Deno.test("a blanket add stages the sensitive files that are not ignored", async () => {
  using world = shop();
  world.write({ ".git/info/exclude": ".env\n", ".env": "", "config/server.pem": "", "data/old.pem": "" });
  const staged = async (command) =>
    (await world.judge(command)).effects.filter(({ how }) => how === "stage").map(({ path }) => path);
  assert.deepEqual(await staged("git add -A"), [world.path("config/server.pem")]);
  assert.deepEqual(await staged("git add -u"), []);
  assert((await staged("git add -f .")).includes(world.path(".env")));
});
