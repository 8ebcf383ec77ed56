import { EXAMPLE_FOLDERS } from "../../rules/mod.ts";
import { assert } from "../support/assert.ts";
import { builtProgram } from "../support/built.ts";
import { eventOfExample, exampleHost } from "../support/language.ts";
import { World } from "../support/world.ts";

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

const { claude, Session } = await builtProgram();

for (const { name } of Deno.readDirSync(import.meta.dirname)) {
  if (!name.endsWith(".jsonl")) continue;
  Deno.test(`the built gate judges the cases in ${name}`, async () => {
    using world = new World({ git: false });
    let host;
    const session = new Session({ agent: claude, workspace: await world.workspace(), host: () => host });
    const wrong = [];
    for (const line of Deno.readTextFileSync(`${import.meta.dirname}/${name}`).trim().split("\n")) {
      const { expect, given = AT_WORK, ...example } = JSON.parse(line);
      host = exampleHost(given);
      const event = claude.decode(eventOfExample(example, "PreToolUse", EXAMPLE_FOLDERS).fields, host.project);
      const { decision, hits } = (await session.judge(event)).verdict;
      if ((decision ? "stop" : "pass") !== expect) wrong.push(`${line} ${hits.map((hit) => hit.rule.id)}`);
    }
    assert.deepEqual(wrong, []);
  });
}
