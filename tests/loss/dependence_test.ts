import { assertLosses, shop, startConflict } from "./support.ts";

/** Ways to run `second` only if `first` has succeeded. */
const checked = (first, second) => [
  `${first} && ${second}`,
  `set -e; ${first}; ls; ${second}`,
  `${first} || exit 1; ${second}`,
  `${first} || { echo failed; exit 1; }\n${second}`,
  `if ${first}; then ls; ${second}; fi`,
  `if ! ${first}; then exit 1; fi; ${second}`,
  `(ls; ${first}) && ${second}`,
  `bash -c '${first}' && ${second}`,
  `save() { ${first}; }; save && ${second}`,
  `set -o pipefail; ${first} | tail -1 && ${second}`,
];

/** Ways to run both, whatever becomes of `first`. */
const unchecked = (first, second) => [
  `${first}; ${second}`,
  `${first} 2>/dev/null || true\n${second}`,
  `set -e; ${first} || true; ${second}`,
  `${first} || ${second}`,
  `${first} | tail -1 && ${second}`,
  `(${first}; ls) && ${second}`,
  `if ${first}; then ls; fi; ${second}`,
  `if ! ${first}; then ${second}; fi`,
  `ls && ${first}; ${second}`,
];

/** Ways to run `second` although `first` may never start. */
const skippable = (first, second) => [
  `git status || ${first}; ${second}`,
  `./check && ${first}; ${second}`,
  `if ./check; then ${first}; fi; ${second}`,
  `[ -n "$KEEP" ] && ${first}; ${second}`,
];

const all = (commands, loss) => Object.fromEntries(commands.map((command) => [command, loss]));

Deno.test("a stash counts unless it may be skipped, or may well fail unchecked", async () => {
  using world = shop();
  const pair = ["git stash", "git reset --hard"];
  await assertLosses(world, all([...unchecked(...pair), ...skippable(...pair)], false));
  world.write({ "README.md": "changed\n", "new.md": "new\n" });
  await assertLosses(world, {
    ...all([...checked(...pair), ...unchecked(...pair)], false),
    ...all(skippable(...pair), /^README.md/),
    "git diff --quiet || git stash; git reset --hard": false,
    'if [ -n "$(git status --porcelain)" ]; then git stash; fi; git reset --hard': false,
    "git stash push README.md; git reset --hard": false,
    "git stash push README.md new.md; git reset --hard": /^README.md/,
    "git stash push README.md typo.md; git reset --hard": /^README.md/,
  });
  world.git("add", "-N", "new.md");
  await assertLosses(world, { "git stash; git reset --hard": /README.md/ });
});

Deno.test("a stash fails in the middle of a merge", async () => {
  using world = shop();
  startConflict(world);
  world.write({ "README.md": "changed\n" });
  const pair = ["git stash", "git checkout README.md"];
  await assertLosses(world, { ...all(checked(...pair), false), ...all(unchecked(...pair), /^README.md/) });
});

Deno.test("a commit, a push, a merge and an apply may fail", async () => {
  using world = shop();
  world.git("checkout", "-qb", "spike");
  world.commit();
  world.git("checkout", "-q", "main");
  world.write({ "README.md": "stashed\n" });
  world.git("stash");
  await assertLosses(world, {
    "git stash apply; git stash drop": false,
    "git branch backup spike; git branch -D spike": false,
    "git branch main spike; git branch -D spike": /only spike/,
  });
  world.write({ "README.md": "changed\n" });
  const pairs = [
    ["git commit -am work", "git checkout ."],
    ["git push origin spike", "git branch -D spike"],
    ["git merge spike", "git branch -D spike"],
    ["git stash apply", "git stash drop"],
  ];
  for (const pair of pairs) {
    await assertLosses(world, { ...all(checked(...pair), false), ...all(unchecked(...pair), /^(?!nothing)/) });
  }
});

Deno.test("a copy or a move counts if it is checked, or if its folder is there", async () => {
  using world = shop();
  world.write({ "notes/a.md": "Mine.\n", "src/app.ts": "changed\n" });
  const [safe, unsafe] = [["cp notes/a.md a.bak", "rm notes/a.md"], ["cp notes/a.md typo/a.bak", "rm notes/a.md"]];
  await assertLosses(world, {
    ...all([...checked(...safe), ...unchecked(...safe), ...checked(...unsafe)], false),
    ...all([...unchecked(...unsafe), ...skippable(...safe)], /^notes\/a.md/),
    "mkdir -p old && mv notes/* old/\nrm -rf notes": false,
    "cp -r notes /tmp/ && rm -rf notes": false,
    "cp src/app.ts /tmp/app.ts && git checkout src/app.ts": false,
    "mv notes/* typo/; rm -rf notes": /a.md/,
    "cp notes old && rm -rf notes": /a.md/,
    "cp notes/*.txt src && rm -rf notes": /a.md/,
    "rsync -a --exclude '*.md' notes/ old/ && rm -rf notes": /a.md/,
    "cp -n notes/a.md README.md && rm notes/a.md": /a.md/,
    "cp notes/a.md notes/b.md && rm -rf notes": /a.md/,
    "cp notes/a.md a.bak && rm notes/a.md a.bak": /a.md/,
    "mv notes/a.md b.md && rm b.md": /a.md/,
    "mv notes/a.md b && mv b c && rm c": /a.md/,
    "mv notes/a.md src/ && rm src/*.md": /a.md/,
    "mv notes/a.md b.md && git clean -fd": /a.md/,
    "mv notes /tmp/ && git clean -fd": false,
    "mv notes/a.md b.md && rm *.txt": false,
  });
});
