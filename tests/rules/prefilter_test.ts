import { eventOfExample, exampleHost } from "../support/language.ts";
import { builtInPacks } from "../../rules/packs/built-in.ts";
import { EXAMPLE_FOLDERS } from "../../rules/examples/example-host.ts";
import { judge } from "../../rules/verdict/judge.ts";
import { layered } from "../../rules/language/layers.ts";
import { prefilterOf } from "../../rules/verdict/prefilter.ts";
import { RuleSet } from "../../rules/verdict/rule-set.ts";
import { assert } from "../support/assert.ts";
import { CHECKOUT } from "../support/world.ts";

Deno.test("an prefilter never rules out a rule that would fire", async () => {
  const conditions = [{ reads: "src/*.ts" }, { writes: "../shop/./src" }, { reads: "~/work/shop/src/**" }, {
    writes: "**/*.{ts,md}",
  }, { runs: "npm i" }];
  const own = conditions.map((when, index) => ({ id: `own-${index}`, when, ask: "Sure?", layer: "user", source: "" }));
  const rules = [...layered(builtInPacks()).rules, ...own];
  const withoutShortcuts = rules.map((rule) => {
    const { kinds, onCall } = prefilterOf(rule);
    return { ...rule, prefilter: { kinds, onCall } };
  });
  const sets = [new RuleSet(rules), new RuleSet(withoutShortcuts)];
  const given = { files: { "src/app.ts": "" }, modified: ["src/app.ts"], ignored: [".env"] };
  const files = [...Deno.readDirSync(`${CHECKOUT}/tests/cases`)].filter(({ name }) => name.endsWith(".jsonl"));
  let fired = 0;
  for (
    const line of files.flatMap(({ name }) =>
      Deno.readTextFileSync(`${CHECKOUT}/tests/cases/${name}`).trim().split("\n")
    )
  ) {
    const event = eventOfExample(JSON.parse(line), "PreToolUse", EXAMPLE_FOLDERS);
    const [quick, full] = await Promise.all(
      sets.map(async (set) => (await judge(event, set, exampleHost(given))).hits.map(({ rule }) => rule.id)),
    );
    assert.deepEqual(quick, full, line);
    fired += full.length;
  }
  assert.ok(fired > 500);
});
