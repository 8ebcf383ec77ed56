import { flawOf } from "../../hookctl/verbs/audit/enforcement.ts";
import { assert } from "../support/assert.ts";
import { draftsOf } from "./drafts.ts";

Deno.test("each wording gets the proven rules of its group, and a near miss gets none", async () => {
  const lines = Deno.readTextFileSync(new URL("wordings.txt", import.meta.url)).split("\n").slice(2).filter(Boolean);
  const wrong = [];
  let expected;
  for (const line of lines) {
    if (line.startsWith("=> ")) {
      expected = line.slice(3);
      continue;
    }
    const drafts = draftsOf(line.replaceAll("\\n", "\n"));
    for (const { rule } of drafts) {
      const flaw = await flawOf(rule);
      if (flaw) wrong.push(`${line}: ${flaw}`);
    }
    const actual = drafts.map((draft) => draft.summary).join("; ") || "none";
    if (actual !== expected) wrong.push(`${line} => ${actual}`);
  }
  assert.equal(wrong.join("\n"), "");
});
