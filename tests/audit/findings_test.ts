import { flawOf } from "../../hookctl/verbs/audit/enforcement.ts";
import { assert } from "../support/assert.ts";
import { CANDIDATES, IGNORED, PROSE, RULES } from "./cases.ts";
import { draftsOf, findingsOf } from "./drafts.ts";

Deno.test("mechanical instructions get their rules", () => {
  const actual = RULES.map(([text]) => [text, ...draftsOf(text).map((draft) => draft.summary)]);
  assert.deepEqual(actual.filter((row, index) => row.join() !== RULES[index].join()), []);
});

Deno.test("conditional, scoped and hedged instructions are candidates", () => {
  const wrong = CANDIDATES.filter((text) => draftsOf(text).length || !findingsOf(text).some((each) => each.doubt));
  assert.deepEqual(wrong, []);
});

Deno.test("instructions that need judgment stay prose", () => {
  const isProse = (text) => findingsOf(text).map((each) => !each.proposals.length && !each.doubt).join() === "true";
  assert.deepEqual(PROSE.filter((text) => !isProse(text)), []);
});

Deno.test("samples, comments and descriptions are no instructions", () => {
  assert.deepEqual(IGNORED.filter((text) => findingsOf(text).length), []);
});

Deno.test("every drafted rule is valid, and passes its examples both ways", async () => {
  const flaws = [];
  for (const { rule } of RULES.flatMap(([text]) => draftsOf(text))) {
    assert.ok(rule.examples.stops.length && rule.examples.passes.length, rule.id);
    const flaw = await flawOf(rule);
    if (flaw) flaws.push(`${rule.id}: ${flaw}`);
  }
  assert.deepEqual(flaws, []);
});
