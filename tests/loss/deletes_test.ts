import { assert } from "../support/assert.ts";
import { assertLosses, shop } from "./support.ts";

Deno.test("a recursive delete names what has no other copy", async () => {
  using world = shop({ "docs/a.md": "" });
  world.write({ "src/app.ts": "changed\n", "data/raw/users.csv": "", "notes/old.md": "", "build/js/out.js": "" });
  Deno.symlinkSync("data", world.path("link"));
  await world.startSession();
  world.write({ "scratch/a.py": "", "notes/new.md": "", "data/new/a.csv": "" });
  await assertLosses(world, {
    "rm -rf docs build missing scratch notes/new.md data/new link": false,
    "rm -rf build/js": false,
    "rm -rf src": /^src\/app.ts \(modified\)$/,
    "rm -rf data": /^data\/raw\/users.csv \(ignored\)$/,
    "rm -rf data/raw": /users.csv/,
    "rm -rf data/raw/users.csv": /users.csv/,
    "rm -rf link/": /users.csv/,
    "rm -rf notes": /^notes\/old.md \(untracked\)$/,
    "rm -rf notes/old.md": /old.md/,
    "rm notes/*.md": /^notes\/old.md/,
    "find . -name '*.csv' -delete": /^data\/raw\/users.csv \(ignored\)$/,
    "find . -name '*.py' -delete": false,
    "git add -A && git commit -m x && rm -rf src notes": false,
    "git add -A && git commit -m x && rm -rf data": /users.csv/,
  });
});

Deno.test("a name alone does not make an ignored folder output", async () => {
  using world = shop({ ".gitignore": "data/\nobj/\nuploads/\ntmp/*\n!.keep\n", "public/a.html": "", "tmp/.keep": "" });
  world.write({ "data/lib/a.csv": "", "public/uploads/a.png": "", "obj/x/a.json": "", "tmp/run/a.json": "" });
  await assertLosses(world, {
    "rm -rf data/lib": /a.csv/,
    "rm -rf public/uploads": /a.png/,
    "cp -r src data && rm -rf data": /a.csv/,
    "rm -rf obj/x tmp/*": false,
  });
});

Deno.test("the folders around the project do not make it output", async () => {
  for (const name of ["build/dist/shop", ".cache/shop"]) {
    using world = shop({}, { name });
    world.write({ "data/a.csv": "" });
    await assertLosses(world, { "rm -rf data": /a.csv/ });
  }
});

Deno.test("an older file that the session moved is still older", async () => {
  using world = shop();
  world.write({ "plan.md": "" });
  await world.startSession();
  Deno.mkdirSync(world.path("attic"));
  Deno.renameSync(world.path("plan.md"), world.path("attic/plan.md"));
  await assertLosses(world, { "rm -rf attic": /attic\/plan.md/ });
});

Deno.test("without a transcript every file is older", async () => {
  using world = shop();
  world.write({ "scratch/a.py": "" });
  await assertLosses(world, { "rm -rf scratch": /scratch\/a.py/ });
});

Deno.test("nested repositories are kept, but for the session's untouched clone", async () => {
  using world = shop();
  world.git("clone", "-q", ".", "../upstream");
  world.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", world.path("../upstream"), "libs/shared");
  world.commit();
  world.git("clone", "-q", "../upstream", "old");
  await world.startSession();
  for (const name of ["fresh", "edited", "refs/committed"]) world.git("clone", "-q", "../upstream", name);
  world.write({ "edited/README.md": "changed\n" });
  world.git("-C", "refs/committed", "commit", "--allow-empty", "-qm", "work");
  await assertLosses(world, {
    "rm -rf old": /^old \(a git repository\)$/,
    "rm -rf old/.git": /^old/,
    "rm -rf old/src": false,
    "rm -rf libs": /^libs\/shared/,
    "rm -rf fresh": false,
    "rm -rf edited": /^edited/,
    "rm -rf refs": /^refs\/committed/,
  });
});

Deno.test("in a project without git, older files are the only copy", async () => {
  using world = shop({ "build/out.js": "" }, { git: false });
  await world.startSession();
  world.write({ "scratch/a.py": "" });
  await assertLosses(world, { "rm -rf src": /src\/app.ts/, "rm -rf build scratch": false, "git reset --hard": false });
});

Deno.test("a long list of losses is cut short", async () => {
  using world = shop();
  world.write(Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`data/${index}.csv`, ""])));
  const { hits: [{ loss }] } = await world.judge("rm -rf data/*");
  assert(loss.length < 200, loss);
  await assertLosses(world, { "rm -rf data": /and more$/ });
});

Deno.test("thousands of deletes in one command are all judged", async () => {
  const names = Array.from({ length: 2000 }, (_, index) => `pages/${index}/a.md`);
  using world = shop(Object.fromEntries(names.map((name) => [name, ""])));
  const command = names.map((name) => `rm -rf ${name}`).join("\n");
  assert.equal((await world.judge(command)).decision, undefined);
  world.write({ [names.at(-1)]: "changed\n" });
  assert.match((await world.judge(command)).hits[0].loss, /pages\/1999/);
});
