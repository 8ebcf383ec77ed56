import { dirname } from "../../lexer/text/paths.ts";
import { withTokens } from "../../rules/examples/tokens.ts";
import { assert } from "../support/assert.ts";
import { bash, runClient } from "../support/client.ts";
import { World } from "../support/world.ts";

/** A project with the gate wired twice, as for a user whose team has committed it too, and with these recipes. */
async function worldWith(...recipes) {
  const world = new World();
  for (
    const args of [["install"], ["install", "--project"], ...recipes.map((words) => ["cookbook", "add", ...words])]
  ) {
    const { code, stderr } = await world.hookctl(args);
    assert.equal(code, 0, stderr);
  }
  return world;
}

const write = (file_path, content) => ({ tool: "Write", input: { file_path, content } });
const toldIn = (request) => JSON.stringify(request.messages);

Deno.test("the real client: an edited file is formatted, and the linter's findings reach the model", async () => {
  using world = await worldWith(["format-deno"], ["lint-deno"]);
  const name = "src/it's $(a) b.ts";
  const env = { PATH: `${dirname(Deno.execPath())}:${world.env.PATH}` };
  const script = [write(world.path(name), "export const a={b:1}"), write(world.path("c.ts"), "debugger\n")];
  const { requests } = await runClient(world, script, { env });
  assert.equal(world.read(name), "export const a = { b: 1 };\n");
  assert.doesNotMatch(toldIn(requests[1]), /\[hookctl/);
  assert.match(toldIn(requests[2]), /\[hookctl lint-deno].*no-debugger/);
});

Deno.test("the real client: failing tests force exactly one more turn, and passing ones none", async () => {
  using world = await worldWith(["tests-before-stop", "command=sh test.sh"]);
  world.write({ "test.sh": "echo run >> runs; echo 'expected 2, got 3'; exit 1" });
  const { requests } = await runClient(world, []);
  assert.equal(requests.length, 2);
  assert.match(toldIn(requests[1]), /expected 2, got 3/);
  assert.equal(world.read("runs"), "run\n");

  world.write({ "test.sh": "echo run >> runs" });
  assert.equal((await runClient(world, [])).requests.length, 1);
  assert.equal(world.read("runs"), "run\nrun\n");
});

Deno.test("the real client: temp files are collected, and stay usable by their own paths", async () => {
  using world = await worldWith(["scratch"]);
  world.write({ "append.sh": 'echo from a script >> "$TMPDIR/log.txt"' });
  world.commit();
  const [byTool, byShell] = [`${world.root}/tmp/it's a café.txt`, `${world.root}/tmp/log.txt`];
  const { results, requests } = await runClient(world, [
    write(byTool, "from the tool\n"),
    { tool: "Edit", input: { file_path: byTool, old_string: "the tool", new_string: "an edit" } },
    bash(`cat "${byTool}"`),
    bash(`echo from the shell > ${byShell}; false`),
    bash("sh append.sh"),
    { tool: "Read", input: { file_path: byShell } },
  ]);
  assert.deepEqual(results.map(({ isError }) => isError), [false, false, false, true, false, false]);
  assert.match(results[2].text, /from an edit/);
  assert.match(results[5].text, /from the shell.*from a script/s);
  assert.equal(world.read(`.scratch${byTool}`), "from an edit\n");
  assert.equal(world.read(`.scratch${byShell}`), "from the shell\nfrom a script\n");
  for (const [index, path] of [[1, byTool], [4, byShell]]) {
    assert.equal(toldIn(requests[index]).split(`${path} is kept at ${world.project}/.scratch${path}`).length, 2);
  }
  assert.equal(requests.length, 7);
  assert.equal(world.git("status", "--porcelain"), "");
});

Deno.test("the real client: a prompt with a token never reaches the model", async () => {
  using world = await worldWith(["secrets-in-prompt"]);
  const token = withTokens("{{github_token}}");
  const { requests, rows } = await runClient(world, [], { prompt: `Push with ${token}` });
  assert.equal(requests.length, 0);
  assert.match(JSON.stringify(rows), /holds a secret/);
  assert.ok(!world.read("~/.claude/hookctl/state/log.jsonl").includes(token));
  assert.equal((await runClient(world, [], { prompt: "Push with $GITHUB_TOKEN" })).requests.length, 1);
});
