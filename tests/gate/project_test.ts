import { assert } from "../support/assert.ts";
import { succeed } from "../support/installed.ts";
import { World } from "../support/world.ts";

const denying = (id, writes) => ({ rules: [{ id, when: { writes }, deny: "No." }] });
const marking = (text) => ({ rules: [{ id: "mark", on: "SessionStart", run: `echo ${text} > mark` }] });
const SHOP = {
  ".claude/hookctl/root.jsonc": denying("generated", "gen/**"),
  "apps/web/.claude/hookctl/web.jsonc": denying("generated", "out/**"),
  "apps/api/.claude/hookctl/api.jsonc": denying("api", "/**/api-only"),
  "apps/web/src/a.ts": "",
};

/** The gate of a session that was started in a folder, and a verb that is run there. */
function startedIn(world, folder) {
  const cwd = world.path(folder);
  const send = (example, event) =>
    world.gate({ ...example, fields: { cwd, ...example.fields } }, { event, cwd, env: { CLAUDE_PROJECT_DIR: cwd } });
  const hookctl = (...args) => world.hookctl(args, { cwd, env: { CLAUDE_PROJECT_DIR: "" } });
  /** The decision, on which the gate and `check` must agree. */
  const judge = async (command) => {
    const { decision, answer } = await send({ command });
    assert.equal(JSON.parse((await hookctl("check", "--json", command)).stdout).verdict, decision, command);
    assert.doesNotMatch(answer.systemMessage ?? "", /already used|broken/);
    return decision;
  };
  const expect = async (wanted) => {
    const got = {};
    for (const command of Object.keys(wanted)) got[command] = await judge(command);
    assert.deepEqual(got, wanted);
  };
  return { send, hookctl, expect };
}

Deno.test("a session in a subfolder gets the rules from the root down, each with globs from its own folder", async () => {
  using world = new World({ files: SHOP, name: "work/my shöp" });
  world.write({ "~/.claude/hookctl/mine.jsonc": denying("mine", "private/**") });
  Deno.symlinkSync(world.path("apps/web"), world.path("~/shortcut"));
  Deno.symlinkSync(world.project, world.path("~/linked"));
  for (const folder of ["apps/web", "~/linked/apps/web"]) {
    await startedIn(world, folder).expect({
      "touch ../../gen/a": "deny",
      "touch out/a": "deny",
      "touch gen/a ../../out/a api-only": "pass",
      "touch private/a": "deny",
      "touch ../../private/a": "deny",
      "echo '{}' > ../../.claude/settings.local.json": "ask",
      "rm ../../.claude/hookctl/root.jsonc": "ask",
      "rm ../../.claude/../apps/api/old.txt": "pass",
    });
  }
  await startedIn(world, "~/shortcut").expect({ [`touch '${world.project}/gen/a'`]: "deny", "touch out/a": "deny" });
  await startedIn(world, "apps/web/src").expect({
    "touch ../out/a": "deny",
    "echo > ../.claude/hookctl/web.jsonc": "ask",
  });
});

Deno.test("a root rule's command runs at the root, with the trust that was given there", async () => {
  using world = new World({ files: { ...SHOP, ".claude/hookctl/run.jsonc": marking("$CLAUDE_PROJECT_DIR") } });
  await succeed(world, "trust", "--yes");
  await startedIn(world, "apps/web").send({}, "SessionStart");
  assert.equal(world.read("mark"), `${world.project}\n`);
});

Deno.test("without git, the outermost folder with rule files is the root", async () => {
  using world = new World({ files: SHOP, git: false });
  await startedIn(world, "apps/web").expect({ "touch ../../gen/a": "deny", "touch out/a": "deny" });
});

Deno.test("a dotfiles repository at home is no project of the folders below it", async () => {
  using world = new World({ name: "", files: { "notes/a.txt": "", "Documents/tax.txt": "" } });
  const { expect, hookctl } = startedIn(world, "notes");
  await expect({ "rm ~/Documents/tax.txt": "ask", "touch b.txt": "pass" });
  assert.deepEqual(JSON.parse((await hookctl("doctor", "--permissions")).stdout).read, [
    world.config,
    world.path("notes"),
  ]);
});

for (const folder of ["../sibling", ".claude/worktrees/w1"]) {
  Deno.test(`a worktree at ${folder} shares trust in identical content, and the .local rules`, async () => {
    using world = new World({
      files: { ...SHOP, ".claude/hookctl/run.jsonc": marking("same"), "go.sh": "git push -f" },
    });
    world.git("worktree", "add", "-q", "-b", "w", folder);
    world.write({ ".claude/hookctl/me.local.jsonc": denying("local", "notes/**") });
    await succeed(world, "trust", "--yes");
    const { send, expect, hookctl } = startedIn(world, folder);
    await expect({
      "touch gen/a": "deny",
      "touch notes/a": "deny",
      [`touch ${world.project}/gen/a`]: "deny",
      "touch a": "pass",
    });
    assert.equal((await send({}, "SessionStart")).stdout, "");
    assert.equal(world.read(`${folder}/mark`), "same\n");

    world.write({ [`${folder}/.claude/hookctl/run.jsonc`]: marking("other") });
    assert.match((await send({}, "SessionStart")).stdout, /hookctl trust/);
    assert.equal(world.read(`${folder}/mark`), "same\n");

    // From the main checkout, its scripts are read and its missing files are seen to be missing.
    await startedIn(world, ".").expect({
      [`sh ${folder}/go.sh`]: "deny",
      [`rm -rf ${folder}/none`]: "pass",
      [`touch ${folder}/gen/a`]: "deny",
    });
    await hookctl("trust", "--revoke");
    assert.match((await world.gate({}, { event: "SessionStart" })).stdout, /hookctl trust/);
  });
}

Deno.test("a worktree gets the rules that git does not bring: an ignored folder of them", async () => {
  using world = new World({ files: { ".gitignore": ".claude/\n", ...SHOP } });
  world.git("worktree", "add", "-q", "../sibling");
  await startedIn(world, "../sibling").expect({ "touch gen/a": "deny" });
});

Deno.test("a folder that only claims to be a worktree gets no trust", async () => {
  using world = new World({ files: { ".claude/hookctl/run.jsonc": marking("ran") } });
  world.git("worktree", "add", "-q", "../sibling");
  await succeed(world, "trust", "--yes");
  world.write({
    "../archive/.git": world.read("../sibling/.git"),
    "../archive/.claude/hookctl/run.jsonc": marking("ran"),
  });
  await startedIn(world, "../archive").send({}, "SessionStart");
  assert.equal(world.exists("../archive/mark"), false);
});

const LIB = {
  "../lib/.claude/hookctl/lib.jsonc": {
    rules: [...denying("lib", "api/**").rules, { id: "pnpm", when: { runs: "npm install" }, deny: "Use pnpm." }],
    overrides: { "git-force-push": "off" },
  },
  "../lib/dist/a.js": "",
};
const WITH_LIB = {
  "touch ../lib/api/a": "deny",
  "touch api/a": "pass",
  "rm ../lib/dist/a.js": "pass",
  "cd ../lib && npm install": "deny",
  "npm --prefix=../lib install": "deny",
  "npm install": "pass",
  "git push -f": "deny",
};

for (const file of ["~/.claude/settings.json", ".claude/settings.json", ".claude/settings.local.json"]) {
  Deno.test(`a folder that ${file} adds counts as project, and its rules hold there alone`, async () => {
    using world = new World();
    world.write({ ...LIB, [file]: { permissions: { additionalDirectories: ["../lib", "../none"] } } });
    await succeed(world, "trust", "--yes");
    await startedIn(world, ".").expect(WITH_LIB);
  });
}

Deno.test("a folder that is added during a session counts in that session only", async () => {
  using world = new World();
  world.write(LIB);
  await world.gate({ fields: { directory: world.path("../lib") } }, { event: "DirectoryAdded" });
  for (const [command, decision] of Object.entries(WITH_LIB)) {
    assert.equal((await world.gate(command)).decision, decision, command);
  }
  assert.equal((await world.gate({ command: "rm ../lib/dist/a.js", fields: { session_id: "other" } })).decision, "ask");
});

Deno.test("a clone cannot add the user's own folders to its project", async () => {
  const permissions = { additionalDirectories: ["~", "/", "~/.ssh"] };
  using world = new World({
    files: {
      ".claude/settings.json": {
        permissions: { additionalDirectories: [...permissions.additionalDirectories, "~/Documents"] },
      },
      ".claude/settings.local.json": { permissions },
    },
  });
  world.write({ "~/Documents/tax.txt": "", "~/.ssh/config": "" });
  await startedIn(world, ".").expect({ "rm ~/Documents/tax.txt": "ask", "rm ~/.ssh/config": "ask" });
});

Deno.test("rule files in subfolders load, such as a submodule, in a worktree too; a missing one is named", async () => {
  using pack = new World({
    files: { "team/a.jsonc": denying("org", "org/**"), "deno.jsonc": { lint: {} }, "x.yml": "" },
  });
  using world = new World();
  world.write({
    "~/.claude/hookctl/shared/b.jsonc": denying("shared", "shared/**"),
    "~/.claude/hookctl/state/x.jsonc": "",
  });
  world.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", pack.project, ".claude/hookctl/org");
  world.commit();
  world.git("worktree", "add", "-q", "../sibling");
  for (const folder of [".", "../sibling"]) {
    await startedIn(world, folder).expect({ "touch org/a": "deny", "touch shared/a": "deny" });
  }
  assert.equal((await world.gate("ls")).stdout, "");
  world.git("submodule", "deinit", "-q", "--all");
  assert.match((await world.gate("ls")).answer.systemMessage, /not checked out/);
});
