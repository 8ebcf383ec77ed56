import { withNotes } from "../../hookctl/verbs/audit/notes.ts";
import { assert } from "../support/assert.ts";
import { RULES } from "./cases.ts";
import { draftsOf, findingsOf } from "./drafts.ts";

const NOTE = "hookctl blocks edits to `gen/` (rule `no-edit-gen`)";
const noted = (text) => withNotes(text, findingsOf(text));

const REPLACED = [
  ["Never edit `gen/`.", `${NOTE}.`],
  ["Never edit `gen/`.\r\n\r\nNext.\r\n", `${NOTE}.\r\n\r\nNext.\r\n`],
  [
    "Never edit\n`gen/`. The build writes it,\nso run `make gen`.\n",
    `${NOTE}. The build writes it, so run \`make gen\`.\n`,
  ],
  ["- Never edit `gen/`.\n  Always be kind.\n- Next", `- ${NOTE}.\n  Always be kind.\n- Next`],
  ["- **Never** edit `gen/` — ask me.", `- **${NOTE}** — ask me.`],
  ["**Never edit `gen/`. Be kind.**", `**${NOTE}. Be kind.**`],
  ["Never edit **`gen/`**.", `**${NOTE}**.`],
  ["> 😀 Never edit `gen/` (it is built).", `> 😀 ${NOTE} (it is built).`],
  ["## Never\n\n1. Edit `gen/`\n2. Lie", `## Never\n\n1. ${NOTE}\n2. Lie`],
  ["| a | b |\n|-|-|\n| x | Never edit `gen/` |", `| a | b |\n|-|-|\n| x | ${NOTE} |`],
];

const KEPT = [
  "Never edit `gen/` or other people's work.",
  "Never edit [`gen/`](docs/gen.md).",
  "Never <!-- really --> edit `gen/`.",
  "## Never edit `gen/`",
  "Run `make test` before finishing to make sure that the totals add up.",
  "Never edit `gen/` (built) or `out/`.",
];

Deno.test("a note takes the place of the clause, and of nothing else", () => {
  for (const [text, expected] of REPLACED) assert.equal(noted(text), expected);
});

Deno.test("words that the rule does not hold stay", () => {
  for (const text of KEPT) {
    assert.ok(draftsOf(text).length, text);
    assert.equal(noted(text), text);
  }
});

Deno.test("a note is read as a note, and asks for no new rule", () => {
  for (const [text, ...summaries] of RULES.filter(([text]) => noted(text) !== text)) {
    assert.ok(findingsOf(noted(text)).some((finding) => finding.noted.length), text);
    assert.deepEqual(draftsOf(noted(text)).filter((draft) => !summaries.includes(draft.summary)), [], text);
  }
});
