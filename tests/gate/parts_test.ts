import { libraryOf } from "../../hookctl/verbs/install/publish.ts";
import { RECIPES } from "../../cookbook/mod.ts";
import { eventsOf } from "../../rules/language/events.ts";
import { validate } from "../../rules/language/validate.ts";
import { builtInPacks } from "../../rules/packs/built-in.ts";
import { assert } from "../support/assert.ts";
import { CHECKOUT, HOOKCTL, World } from "../support/world.ts";

const library = libraryOf(HOOKCTL);

Deno.test({
  name: "each part of the built gate loads on its own",
  ignore: !library,
  async fn() {
    const parts = [...Deno.readDirSync(`${CHECKOUT}/dist/${library}`)].filter(({ name }) => /-\w{8}\.js$/.test(name));
    assert.ok(parts.length > 20);
    for (const { name } of parts) await import(`${CHECKOUT}/dist/${library}/${name}`);
  },
});

Deno.test("the built gate, which loads its parts on demand, judges as the source does", async () => {
  using world = new World({
    files: {
      "package.json": { scripts: { a: "git push -f" }, workspaces: ["packages/*"] },
      "packages/one/package.json": { name: "one", scripts: { a: "git push -f" } },
      "deno.json": { tasks: { a: "git push -f" } },
      "Makefile": "a:\n\tgit push -f\n",
      "justfile": "a:\n  git push -f\n",
    },
  });
  const indirect = [
    ...["npm run a", "npm run a -w one", "node --run a", "bun run a", "deno task a", "make a", "just a"],
    ...[
      "find . -exec git push -f ';'",
      "fd -x git push -f",
      'node -e \'require("child_process").execSync("git push -f")\'',
    ],
    ...[
      "python3 -c 'import os; os.system(\"git push -f\")'",
      "ruby -e '`git push -f`'",
      "perl -e 'system \"git push -f\"'",
    ],
  ];
  for (const command of indirect) {
    assert.match((await world.gate(command)).reason ?? "", /^\[hookctl git-force-push\]/, command);
  }

  const examples = builtInPacks().flatMap(({ content }) => content.rules.map((rule) => rule.examples.stops[0]));
  for (const example of examples.filter((each) => !each.given)) {
    const { decision, reason = "" } = await world.gate(example);
    assert.doesNotMatch(reason, /hookctl failed/);
    assert.equal(decision, (await world.judge(example)).decision ?? "pass", JSON.stringify(example));
  }
});

Deno.test("the built gate validates and carries out every recipe, starting with no part loaded", async () => {
  using world = new World();
  for (const [name, text] of Object.entries(RECIPES)) {
    // Each is a changed file, which the gate reads anew. Its commands are kept from running.
    world.write({ "~/.claude/hookctl/recipe.jsonc": text.replace(/"run": "/g, "$&true || ") });
    for (const rule of validate(text).content.rules) {
      const { stdout } = await world.gate(rule.examples.stops[0], { event: eventsOf(rule)[0] });
      assert.doesNotMatch(stdout, /hookctl failed|is broken/, name);
    }
  }
});
