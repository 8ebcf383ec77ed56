import { withAppended, withRemoved } from "../../hookctl/edits/jsonc-edits.ts";
import { draftRule } from "../../hookctl/verbs/rules/draft.ts";
import { parseJsonc } from "../../lexer/text/jsonc.ts";
import { EXAMPLE_FOLDERS } from "../../rules/examples/example-host.ts";
import { assert } from "../support/assert.ts";
import { succeed } from "../support/installed.ts";
import { seeded } from "../support/random.ts";
import { World } from "../support/world.ts";

const FILE = ".claude/hookctl/rules.jsonc";
const ADD = ["rules", "add", "--id", "no-tool", "--runs", "tool", "--deny", "Use other."];

Deno.test("an accident becomes a rule that holds at the next call", async () => {
  using world = new World();
  const { code, stdout } = await world.hookctl([
    "rules",
    "new",
    "--from",
    "cd src && make deploy",
    "--reason",
    "CI deploys.",
    "--save",
  ]);
  assert.equal(code, 0);
  assert.match(stdout, /Added no-make-deploy .* proven by \d+ trials/);
  assert.match((await world.gate("sudo make -j4 deploy")).reason, /CI deploys/);
  assert.equal((await world.gate("make test")).decision, "pass");
  assert.equal((await world.hookctl(["selftest", "no-make-deploy"])).code, 0);
});

Deno.test("a printed draft can be added as it is, and holds no secret", async () => {
  using world = new World();
  const { command } = world.payload("TOKEN={{github_token}} tool wipe").tool_input;
  const { stdout } = await world.hookctl(["rules", "new", "--from", command]);
  assert.ok(!world.exists(FILE) && !stdout.includes("ghp_"));
  assert.equal((await world.hookctl(["rules", "add", "-"], { stdin: stdout })).code, 0);
  assert.equal((await world.gate("tool wipe")).decision, "deny");
});

Deno.test("a draft names the point of the command", async () => {
  const cases = [
    ["rm -rf data/raw", { deletes: "data/raw" }],
    ["cd db && sed -i s/a/b/ schema.sql", { writes: "db/schema.sql" }],
    ["cat ~/notes/private.txt", { reads: "~/notes/private.txt" }],
    ["sudo git push origin main --tags 2>&1 | tail", { runs: "git push --tags" }],
    ["npm run deploy > deploy.log", { runs: "npm run deploy" }],
    ["psql -c 'delete from users where id = 1'", { query: ["DELETE FROM USERS", "DELETE FROM USERS *"] }],
  ];
  for (const [command, when] of cases) assert.deepEqual((await draftRule(command, EXAMPLE_FOLDERS, "deny")).when, when);
});

Deno.test("add and remove keep comments, BOM and CRLF", async () => {
  using world = new World();
  const original =
    '\uFEFF// top\r\n{\r\n  "rules": [\r\n    // first\r\n    { "id": "a", "when": { "runs": "a" }, "deny": "No." } // beside\r\n    // last\r\n  ]\r\n}\r\n';
  world.write({ [FILE]: original });
  assert.match(await succeed(world, ...ADD), /^Added no-tool to .*rules\.jsonc/);
  assert.doesNotMatch(world.read(FILE), /[^\r]\n/);
  assert.equal((await world.gate("tool")).decision, "deny");
  assert.match(await succeed(world, "rules", "show", "no-tool"), /Use other/);
  assert.match(await succeed(world, "rules", "remove", "no-tool"), /^Removed no-tool from/);
  assert.equal(world.read(FILE), original);
});

Deno.test("edits keep every comment and every other value, however the file is laid out", () => {
  const { pick, below, some } = seeded(3);
  for (let round = 0; round < 2000; round++) {
    let comments = 0;
    const gap = () =>
      pick([() => "", () => " ", () => "\n  ", () => ` /* c${comments++}, */`, () => ` // c${comments++}, ]\n`])();
    const values = some(0, 4, () => pick([1, "a,]", { b: [2] }]));
    const items = values.map((value) => gap() + JSON.stringify(value) + gap()).join(",");
    const text = `${gap()}{${gap()}"list":[${items}${values.length > 0 ? pick(["", ","]) : ""}${gap()}]${gap()}}`;
    const index = below(values.length);
    for (
      const [edited, expected] of [[withAppended(text, ["list"], 7), [...values, 7]], [
        withRemoved(text, ["list", index]),
        values.toSpliced(index, 1),
      ]]
    ) {
      const errors = [];
      assert.deepEqual([parseJsonc(edited, errors, { allowTrailingComma: true }).list, errors], [expected, []], text);
      assert.equal(edited.match(/c\d+,/g)?.length ?? 0, comments, text);
    }
  }
});

Deno.test("add changes nothing for a bad rule, a failed example, a taken id or a broken file", async () => {
  using world = new World();
  const attempts = [
    [["rules", "add", '{ "id": "x", "wehn": {}, "deny": "No." }'], /Did you mean "when"/],
    [[...ADD, "--stops", "other"], /did not fire/],
    [ADD.with(3, "git-force-push"), /already used/],
    [[...ADD, "--file", "../escape"], /cannot name a rule file/],
  ];
  for (const [args, message] of attempts) assert.match((await world.hookctl(args)).stderr, message);
  assert.ok(!world.exists(".claude"));
  world.write({ [FILE]: "{ broken" });
  assert.match((await world.hookctl(ADD)).stderr, /rules\.jsonc:1:3/);
  assert.equal(world.read(FILE), "{ broken");
});

Deno.test("add writes through a user's link, but not through a project's link out of it", async () => {
  using world = new World();
  world.write({ "~/dotfiles/rules.jsonc": "{}", "~/.claude/hookctl/other.jsonc": "{}", ".claude/x": "" });
  Deno.symlinkSync(world.path("~/dotfiles/rules.jsonc"), world.path("~/.claude/hookctl/rules.jsonc"));
  Deno.symlinkSync(world.path("~/dotfiles"), world.path(".claude/hookctl"));
  assert.match((await world.hookctl([...ADD, "--file", "new"])).stderr, /outside the project/);
  Deno.removeSync(world.path(".claude/hookctl"));
  assert.equal((await world.hookctl([...ADD, "--user"])).code, 0);
  assert.match(world.read("~/dotfiles/rules.jsonc"), /no-tool/);
  assert.ok(!world.exists("~/dotfiles/new.jsonc"));
});

Deno.test("disable and enable switch built-in and project rules, and trust only their own override", async () => {
  using world = new World();
  await world.hookctl(ADD);
  world.write({
    ".claude/hookctl/overrides.local.jsonc": { rules: [{ id: "planted", on: "Stop", run: "touch ran" }] },
  });
  for (const [id, command] of [["git-force-push", "git push -f"], ["no-tool", "tool"]]) {
    const outcomes = [];
    for (const [said, ...args] of [[/is off/, "disable"], [/only asks/, "disable", "--ask"], [/is on/, "enable"]]) {
      assert.match(await succeed(world, "rules", ...args, id), said);
      outcomes.push((await world.gate(command)).decision);
    }
    assert.deepEqual(outcomes, ["pass", "ask", "deny"]);
  }
  const listed = JSON.parse(await succeed(world, "rules", "list", "--own", "--json"));
  assert.deepEqual(listed.map(({ id, state }) => `${id} ${state}`), ["no-tool on", "planted untrusted"]);
  assert.match(await succeed(world, "rules", "list"), /^git-force-push +deny +on +built-in/m);
  assert.match((await world.hookctl(["rules", "disable", "git-froce-push"])).stderr, /Did you mean "git-force-push"/);
});

Deno.test("selftest fails on a user's rule whose example does not hold", async () => {
  using world = new World();
  world.write({
    [FILE]: {
      rules: [{ id: "mine", when: { runs: "tool" }, deny: "No.", examples: { stops: ["tool"], passes: ["tool x"] } }],
    },
  });
  const { code, stdout } = await world.hookctl(["selftest", "mine"]);
  assert.equal(code, 1);
  assert.match(stdout, /FAIL mine \(.*rules\.jsonc:3:5\): the rule fired: tool x/);
});
