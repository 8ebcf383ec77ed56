import { assert } from "../support/assert.ts";
import { assertGuarded, changeSettings, installedWorld, settingsOf, succeed } from "../support/installed.ts";
import { pause, residentWorld, serverOf } from "../support/resident.ts";
import { World } from "../support/world.ts";

const STATE = "~/.claude.json";
const THEIRS = '\uFEFF{\r\n\t"numStartups": 3,\r\n\t"mcpServers": {\r\n\t\t"db": { "command": "db" }\r\n\t}\r\n}';

const serversOf = (world) => Object.keys(settingsOf(world, STATE).mcpServers ?? {});
const residentEvents = (world) =>
  Object.entries(settingsOf(world).hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ hooks }) => hooks).filter(({ type }) => type === "mcp_tool").map(({ tool }) => `${event} ${tool}`)
  );

async function failuresOf(world) {
  const { findings } = JSON.parse((await world.hookctl(["doctor", "--json"])).stdout);
  return findings.filter(({ level }) => level === "FAIL").map(({ message, fix }) => `${message} ${fix}`).join("\n");
}

Deno.test("install --resident is repeatable, and a plain install puts both files back", async () => {
  using world = await installedWorld({ files: { [STATE]: THEIRS } });
  const plain = world.read("~/.claude/settings.json");
  assert.match(await succeed(world, "install", "--resident"), /Restart the sessions[^]*without MCP servers/);
  assert.deepEqual(residentEvents(world), ["PreToolUse gate", "PostToolUse gate", "PostToolUseFailure gate"]);
  assert.equal(settingsOf(world).hooks.PreToolUse[0].hooks[0].onFailure, "block");
  assert.deepEqual(serversOf(world), ["db", serverOf(world)]);
  assert.match(await succeed(world, "install", "--resident"), /already registered[^]*already wired/);
  await succeed(world, "install", "--local");
  assert.equal(serversOf(world).length, 2);

  await succeed(world, "install");
  assert.deepEqual([world.read("~/.claude/settings.json"), world.read(STATE)], [plain, THEIRS]);
  await assertGuarded(world);
});

Deno.test("each user gets another name and a private file, and uninstall removes the server", async () => {
  const names = new Set();
  for (const args of [["uninstall"], ["uninstall", "--purge", "--yes"]]) {
    using world = await residentWorld();
    names.add(serverOf(world));
    assert.equal(Deno.statSync(world.path(STATE)).mode & 0o777, 0o600);
    await succeed(world, ...args);
    assert.deepEqual([serversOf(world), settingsOf(world), world.exists(`${STATE}.lock`)], [[], {}, false]);
  }
  assert.equal(names.size, 2);
});

Deno.test("a verb that rewires keeps the gate resident", async () => {
  using world = await residentWorld();
  const server = serverOf(world);
  await succeed(world, "cookbook", "add", "lint-before-commit", "command=true");
  assert.ok(residentEvents(world).includes("PreToolUse checks"));
  assert.deepEqual([residentEvents(world).length, serverOf(world), await failuresOf(world)], [4, server, ""]);
});

Deno.test("what cannot be resident is refused before anything changes", async () => {
  using world = new World({ files: { [STATE]: '{ "numStartups": 3, }' } });
  const refusals = [[[], /strict JSON/], [["--project"], /--project/], [["--agent", "codex"], /only for Claude Code/]];
  for (const [args, cause] of refusals) {
    const { code, stderr } = await world.hookctl(["install", "--resident", ...args]);
    assert.notEqual(code, 0);
    assert.match(stderr.replaceAll("\n", " "), cause);
  }
  assert.ok(!world.exists("~/.claude/settings.json") && !world.exists("~/.claude/hookctl/bin"));
  await succeed(world, "install");
});

Deno.test("it waits for a client that is writing the file", async () => {
  using world = await installedWorld();
  const lock = world.path(`${STATE}.lock`);
  Deno.mkdirSync(lock);
  const hold = setInterval(() => Deno.utimeSync(lock, new Date(), new Date()), 200);
  const schema = world.path("~/.claude/hookctl/schema.json");
  Deno.removeSync(schema);
  const installing = succeed(world, "install", "--resident");
  // The schema is written just before the server is registered.
  for (let after = 0; after < 5; after += Number(world.exists(schema))) await pause(100);
  world.write({ [STATE]: { numStartups: 4 } });
  clearInterval(hold);
  Deno.removeSync(lock);
  await installing;
  assert.deepEqual([settingsOf(world, STATE).numStartups, serversOf(world)], [4, [serverOf(world)]]);
});

Deno.test("doctor probes the server, and names what keeps the client from it", async () => {
  using world = await residentWorld();
  const report = (await succeed(world, "doctor")).replace(/\s+/g, " ");
  assert.match(report, /PreToolUse server stops `git push --force`, passes `true`, stops a garbage payload/);
  assert.match(report, /0 failures, 0 warnings/);

  const [server, state] = [serverOf(world), settingsOf(world, STATE)];
  const here = (settings) => ({ [STATE]: { ...state, projects: { [world.project]: settings } } });
  const rule = { id: "later", when: { runs: "ls", not: { fields: { "sandbox.kind": "none" } } }, deny: "No." };
  const faults = [
    [{ [STATE]: {} }, /is missing, so every call is refused.*install --resident/],
    [{ [STATE]: { mcpServers: { [server]: { command: "true" } } } }, /is not what `install` writes/],
    [here({ disabledMcpServers: [server] }), /is disabled in this project/],
    [here({ mcpServers: { [server]: {} } }), /another server named/],
    [{ "../.mcp.json": { mcpServers: { [server]: {} } } }, /\.mcp\.json gives this project another server/],
    [{ "~/.claude/hookctl/mine.jsonc": { rules: [rule] } }, /later asks about the field "sandbox"/],
  ];
  for (const [files, message] of faults) {
    world.write({ [STATE]: state, "../.mcp.json": {}, ...files });
    assert.match(await failuresOf(world), message);
  }
  changeSettings(world, ({ hooks }) => delete hooks.PreToolUse[0].hooks[0].input.tool_input);
  assert.match(await failuresOf(world), /PreToolUse server stops `true`.*install --resident/);
});
