import { PERMISSION_FLAGS } from "../../gate/system/permissions.ts";
import { assert } from "../support/assert.ts";
import { CHECKOUT, spawn, World } from "../support/world.ts";

/** Runs the real gate on a call, and then, in the same process, tries each operation. */
async function afterTheGate(world, operations) {
  const script = `
    import { gate } from ${JSON.stringify(`${CHECKOUT}/gate/main.ts`)};
    const outcomes = { code: await gate([]) };
    for (const [name, operation] of Object.entries({ ${
    Object.entries(operations).map(([name, code]) => `${name}: () => ${code}`)
  } })) {
      try { await operation(); outcomes[name] = "allowed"; } catch (error) { outcomes[name] = error.name; }
    }
    console.log(JSON.stringify(outcomes));`;
  Deno.writeTextFileSync(`${world.root}/probe.js`, script);
  const env = { ...Deno.env.toObject(), CLAUDE_CONFIG_DIR: "", ...world.env, DENO_DIR: await denoDir() };
  // From source, the gate runs `sh` by name.
  const flags = PERMISSION_FLAGS.map((flag) => flag.replace("/bin/sh", "sh"));
  const args = ["run", "--no-config", "--no-lock", ...flags, `${world.root}/probe.js`];
  const { stdout, stderr } = await spawn(Deno.execPath(), args, {
    stdin: JSON.stringify(world.payload("ls")),
    cwd: world.project,
    env,
  });
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

async function denoDir() {
  return JSON.parse((await spawn(Deno.execPath(), ["info", "--json"], { env: Deno.env.toObject() })).stdout).denoDir;
}

Deno.test("Deno refuses the running gate all but its own folders, git and no network", async () => {
  using world = new World();
  world.write({ "~/private.txt": "mine", "~/.claude/settings.json": "{}", "~/.claude/hookctl/state/x": "" });
  const server = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const path = (name) => JSON.stringify(world.path(name));
  const outcomes = await afterTheGate(world, {
    readProject: `Deno.readTextFileSync(${path("README.md")})`,
    readConfig: `Deno.readTextFileSync(${path("~/.claude/settings.json")})`,
    writeState: `Deno.writeTextFileSync(${path("~/.claude/hookctl/state/x")}, "")`,
    readHome: `Deno.readTextFileSync(${path("~/private.txt")})`,
    readAfterAsking: `(Deno.permissions.requestSync({ name: "read", path: "/" }), Deno.readTextFileSync(${
      path("~/private.txt")
    }))`,
    writeProject: `Deno.writeTextFileSync(${path("new.txt")}, "")`,
    writeSettings: `Deno.writeTextFileSync(${path("~/.claude/settings.json")}, "")`,
    network: `Deno.connect({ hostname: "127.0.0.1", port: ${server.addr.port} })`,
    shell: `new Deno.Command("sh", { args: ["-c", "true"], clearEnv: true }).output()`,
  });
  server.close();
  const [allowed, refused] = ["allowed", "NotCapable"];
  assert.deepEqual(outcomes, {
    code: 0,
    readProject: allowed,
    readConfig: allowed,
    writeState: allowed,
    readHome: refused,
    readAfterAsking: refused,
    writeProject: refused,
    writeSettings: refused,
    network: refused,
    shell: refused,
  });
});

Deno.test("a script that is a link out of the project is not read", async () => {
  using world = new World({ files: { "inside.sh": "git push -f" } });
  world.write({ "~/outside.sh": "git push -f" });
  Deno.symlinkSync(world.path("~/outside.sh"), world.path("link.sh"));
  assert.equal((await world.gate("sh inside.sh")).decision, "deny");
  assert.equal((await world.gate("sh link.sh")).decision, "pass");
});
