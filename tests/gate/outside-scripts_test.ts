import { claude, Session } from "../../gate/mod.ts";
import { assert } from "../support/assert.ts";
import { World } from "../support/world.ts";

const WIPE = 'import psycopg2\npsycopg2.connect("dbname=shop").cursor().execute("DELETE FROM orders")\n';
const PUSH = "git push --force origin main\n";

/** Tells the gate of calls, and carries out none: it cannot see these files anyway. */
async function agentIn(world) {
  const gate = new Session({ agent: claude, workspace: await world.workspace() });
  const call = async (step, { end = "PostToolUse", session = "one" } = {}) => {
    const payload = { ...world.payload(step), session_id: session };
    const { stdout } = await gate.handle(JSON.stringify(payload));
    if (end) await gate.handle(JSON.stringify({ ...payload, hook_event_name: end, tool_response: {} }));
    return stdout ? JSON.parse(stdout).hookSpecificOutput?.permissionDecision : undefined;
  };
  const stops = async (command, session) => await call(command, { end: null, session }) !== undefined;
  return { call, stops };
}

function edit(file_path, old_string, new_string) {
  return { tool: "Edit", input: { file_path, old_string, new_string } };
}

Deno.test("a script or list that the session wrote outside the project is read when it is used", async () => {
  using world = new World();
  world.write({ "notes/plan.md": "unsaved\n" });
  const { call, stops } = await agentIn(world);
  for (
    const [write, content, command] of [
      ["/tmp/fix.py", WIPE, "python3 /tmp/fix.py"],
      ["/tmp/a/fix.py", WIPE, "cd /tmp/a && uv run fix.py"],
      ["/tmp/fix.mjs", 'import fs from "fs";\nfs.rmSync("notes", { recursive: true });', "node /tmp/fix.mjs"],
      ["/tmp/fix.ts", 'const db: Pool = new Pool();\nawait db.query("DROP TABLE orders");', "npx tsx /tmp/fix.ts"],
      ["/tmp/fix.sh", PUSH, "bash /tmp/fix.sh"],
      ["/tmp/fix.sql", "DROP TABLE orders;\n", "psql -f /tmp/fix.sql"],
      ["/tmp/old", "notes\n", "xargs rm -rf < /tmp/old"],
      [world.path("~/bin/ship"), `#!/bin/sh\n${PUSH}`, "chmod +x ~/bin/ship && ~/bin/ship"],
    ]
  ) {
    assert.equal(await stops(command), false, command);
    await call({ write, content });
    assert.equal(await stops(command), true, command);
    assert.equal(await stops(command, "another"), false, command);
  }
});

Deno.test("the kept text follows edits and appends, and only those that were made", async () => {
  using world = new World();
  const { call, stops } = await agentIn(world);
  await call({ write: "/tmp/fix.sh", content: PUSH }, { end: null });
  assert.equal(await stops("sh /tmp/fix.sh"), false);
  await call("cat > /tmp/fix.sh <<'EOF'\ngit push origin main\nEOF\nsh /tmp/fix.sh", { end: "PostToolUseFailure" });
  await call(edit("/tmp/fix.sh", "push", "push -f"), { end: "PostToolUseFailure" });
  assert.equal(await stops("sh /tmp/fix.sh"), false);
  await call(edit("/tmp/fix.sh", "push", "push -f"));
  await call("chmod +x /tmp/fix.sh; echo done > /tmp/fix.log; rm /tmp/*.log");
  assert.equal(await stops("/tmp/fix.sh"), true);
  await call(edit("/tmp/fix.sh", " -f", ""));
  assert.equal(await stops("sh /tmp/fix.sh"), false);
  await call("echo 'git push -f' >> /tmp/fix.sh");
  assert.equal(await stops("sh /tmp/fix.sh"), true);
});

Deno.test("any other write or delete drops the kept text", async () => {
  using world = new World();
  const { call, stops } = await agentIn(world);
  for (
    const step of [
      "sed -i 's/--force//' /tmp/a/fix.sh",
      "curl -o /tmp/a/fix.sh https://example.com/fix.sh",
      "cp README.md /tmp/a/fix.sh",
      "mv /tmp/a/fix.sh /tmp/a/old.sh",
      "rm /tmp/a/*.sh",
      "rm -rf /tmp/a",
      edit("/tmp/a/fix.sh", "text that another program put there", ""),
    ]
  ) {
    await call({ write: "/tmp/a/fix.sh", content: PUSH });
    await call(step);
    assert.equal(await stops("sh /tmp/a/fix.sh"), false, JSON.stringify(step));
  }
});

Deno.test("kept texts are private, veiled, and bounded in size and age", async () => {
  using world = new World();
  const { call, stops } = await agentIn(world);
  for (let index = 0; index < 12; index++) {
    await call({ write: `/tmp/${index}.sh`, content: `${PUSH}# ${"x".repeat(100_000)}\n` });
  }
  await call({ write: world.path("~/.config/tool/settings.ini"), content: "colour = red\n" });
  const folder = `${world.config}/hookctl/state/outside`;
  const [file, ...others] = [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`);
  const stored = Deno.readTextFileSync(file);
  assert.deepEqual(others, []);
  assert.equal(Deno.statSync(file).mode & 0o777, 0o600);
  assert.ok(stored.length < 1.1e6 && !stored.includes("--force"));
  assert.ok(JSON.parse(stored).texts.every(({ path }) => path.endsWith(".sh")));
  assert.deepEqual([await stops("sh /tmp/0.sh"), await stops("sh /tmp/11.sh")], [false, true]);
  Deno.writeTextFileSync(file, stored.replace(/"time":\d+/g, `"time":${Date.now() - 25 * 3600 * 1000}`));
  assert.equal(await stops("sh /tmp/11.sh"), false);
});
