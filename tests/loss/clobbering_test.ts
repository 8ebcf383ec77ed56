import { assert } from "../support/assert.ts";
import { assertLosses, assertLossesInSession, shop } from "./support.ts";

Deno.test("another file over an unsaved one asks, and a rewrite does not", async () => {
  using world = shop();
  world.write({ "a.md": "alpha\n", "b.md": "one two three\n", "b.md.new": "one two four\n", "empty.md": "" });
  await world.act({ write: "draft.md", content: "something else\n" });
  await assertLossesInSession(world, {
    "mv a.md b.md": /^b.md \(untracked\)$/,
    "cp README.md b.md": /^b.md/,
    "sort b.md > b.md": /^b.md/,
    "cat b.md | tr a b > b.md": /^b.md/,
    "shred b.md": /^b.md/,
    "mv b.md.new b.md": false,
    "mv draft.md b.md": false,
    "cp a.md draft.md; cp a.md README.md; cp a.md empty.md; mv -n a.md b.md": false,
    "cp b.md b.bak && cp a.md b.md": false,
    "mv b.md c.md && mv a.md b.md": false,
    "sort b.md > sorted && mv sorted b.md": false,
    'echo "$(sort b.md)" > b.md; sort a.md > b.md': false,
  });
});

Deno.test("a file that is too large for a snapshot is not replaced unasked", async () => {
  using world = shop();
  world.write({ "~/.claude/hookctl/own.jsonc": { snapshots: { fileMegabytes: 1 } } });
  world.write({ "big.csv": "a,b\n".repeat(500_000), "small.csv": "a,b\n" });
  await assertLossesInSession(world, { "./export > big.csv": /^big.csv/, "./export > small.csv": false });
});

Deno.test("replacing or moving a file in the user's own folders asks", async () => {
  using world = shop();
  const stops = [
    ...["echo a > ~/Documents/tax.txt", "cp README.md ~/Desktop/", "cp src/*.ts ../other/", "ls | tee ~/list.txt"],
    ...["mv ~/Documents/a ~/Documents/b", "mv ~/Pictures/* /tmp", "mv ~/Documents .", "mv README.md /Volumes/usb/"],
  ];
  const passes = [
    ...[
      "echo a >> ~/notes.md",
      "sed -i s/a/b/ ~/notes.md",
      "cp -n README.md ~/Desktop/",
      "ls > /tmp/a",
      "ls > ~/a.log",
    ],
    ...["ls > ~/.cache/shop/a", "ls > ~/.claude/projects/shop/memory/a.md", "cp ~/notes.md ~/notes.md.bak"],
    ...["curl -o ~/Downloads/a.zip https://example.com", "mv ~/Downloads/a.png src/", "trash ~/Desktop/a.png"],
    ...[
      "cp README.md ~/backup-$(date +%s).md",
      "[ -f ~/todo.md ] || echo a > ~/todo.md",
      "cp -r src ~/Desktop/",
      "gunzip ~/Downloads/a.gz",
    ],
  ];
  await assertLosses(world, {
    ...Object.fromEntries(stops.map((command) => [command, /^whatever is at/])),
    ...Object.fromEntries(passes.map((command) => [command, false])),
  });
});

Deno.test("in another repository, git knows whether the file is saved", async () => {
  using world = shop();
  world.git("clone", "-q", ".", "../other");
  world.write({ "../other/src/app.ts": "changed\n", "../other/notes/a.md": "", "../other/data/raw/a.csv": "" });
  await assertLosses(world, {
    "ls > ../other/README.md; ls > ../other/src/new.ts": false,
    "ls > ../other/src/app.ts": /app.ts/,
    "ls > ../other/notes/a.md": /a.md/,
    "ls > ../other/data/raw/a.csv": /a.csv/,
    "ls > ../other/.git/HEAD": /HEAD/,
  });
});

Deno.test("outside the project, the session may write again what it has written", async () => {
  using world = shop();
  const step = { write: world.path("~/Documents/report.md"), content: "One.\n" };
  const decisionOn = async (each, options) => (await world.act(each, options)).before.decision;
  assert.equal(await decisionOn(step), "ask");
  assert.equal(await decisionOn(step, { approve: true }), "ask", "a refused call has written nothing");
  assert.equal(await decisionOn(step), "pass");
  assert.equal(await decisionOn("echo Two. > ~/Documents/report.md"), "pass");
  assert.equal(await decisionOn(step, { session: "other" }), "ask");
  assert.equal(await decisionOn("echo Two. > ~/Documents/tax.md"), "ask");
});
