import { builtInPacks } from "../../rules/packs/built-in.ts";
import { EXAMPLE_FOLDERS, exampleHost } from "../../rules/examples/example-host.ts";
import { eventOfExample } from "../../rules/examples/prove.ts";
import { judge } from "../../rules/verdict/judge.ts";
import { layered } from "../../rules/language/layers.ts";
import { RuleSet } from "../../rules/verdict/rule-set.ts";
import { assert } from "../support/assert.ts";

// Each JSONL file here holds model-labelled cases: `{ expect: "stop" | "pass", command | tool + input, given? }`.

/** A project in the middle of work, unless a case gives its own. */
const AT_WORK = {
  files: { "src/app.ts": "", ".env.example": "", ".claude/settings.json": "{}" },
  modified: ["src/app.ts"],
  untracked: ["src/draft.ts"],
  ignored: ["build/out.js", "dist/app.js", "node_modules/x/index.js", ".env"],
  branch: "main",
  stashes: 1,
};

const rules = new RuleSet(layered(builtInPacks()).rules);

for (const { name } of Deno.readDirSync(import.meta.dirname)) {
  if (!name.endsWith(".jsonl")) continue;
  Deno.test(`the default packs judge the cases in ${name}`, async () => {
    const wrong = [];
    for (const line of Deno.readTextFileSync(`${import.meta.dirname}/${name}`).trim().split("\n")) {
      const { expect, given = AT_WORK, ...example } = JSON.parse(line);
      const event = eventOfExample(example, "PreToolUse", EXAMPLE_FOLDERS);
      const { decision, hits } = await judge(event, rules, exampleHost(given));
      if ((decision ? "stop" : "pass") !== expect) wrong.push(`${line} ${hits.map((hit) => hit.rule.id)}`);
    }
    assert.deepEqual(wrong, []);
  });
}
