import { assert } from "../support/assert.ts";
import { World } from "../support/world.ts";

const WIPE = 'import psycopg\n\npsycopg.connect().execute("DROP TABLE users")\n';

Deno.test("a script is read until it is committed, and again once it changes", async () => {
  using world = new World({ files: { ".gitignore": "tmp/\n" } });
  const decision = async (file) => (await world.gate(`python3 ${file}`)).decision;
  for (const write of ["jobs/wipe.py", "tmp/wipe.py"]) await world.act({ write, content: WIPE });
  assert.match((await world.gate("python3 jobs/wipe.py")).reason, /python3 jobs\/wipe\.py → jobs\/wipe\.py:3/);
  world.git("add", "-A");
  assert.equal(await decision("jobs/wipe.py"), "ask");
  world.commit();
  assert.equal(await decision("jobs/wipe.py"), "pass");
  assert.equal(await decision("tmp/wipe.py"), "ask");
  world.write({ "jobs/wipe.py": `${WIPE}print("done")\n` });
  assert.equal(await decision("jobs/wipe.py"), "ask");
});

Deno.test("without a repository, every script is read", async () => {
  using world = new World({ files: { "wipe.py": WIPE }, git: false });
  assert.equal((await world.gate("python3 wipe.py")).decision, "ask");
});
