import { assert } from "../support/assert.ts";
import { shop } from "./support.ts";

/** The environment in which `git` is this script. */
function withGit(world, script) {
  world.write({ "~/bin/git": `#!/bin/sh\nPATH='${world.env.PATH}'\n${script}\n` });
  return { env: { PATH: `${world.path("~/bin")}:${world.env.PATH}` } };
}

Deno.test("asking git runs no filter or monitor, and writes no index", async () => {
  using world = shop({ ".gitattributes": "*.ts filter=my.spy\n" });
  world.write({ "~/spy": `#!/bin/sh\ntouch '${world.path("~/ran")}'\ncat\n`, "src/app.ts": "APP\n" });
  world.git("config", "filter.my.spy.clean", world.path("~/spy"));
  world.git("config", "filter.my.spy.required", "true");
  world.git("config", "core.fsmonitor", world.path("~/spy"));
  const index = Deno.readFileSync(world.path(".git/index"));
  for (const command of ["git reset --hard", "rm -rf src", "git -c core.fsmonitor=~/spy checkout ."]) {
    assert.match((await world.judge(command)).hits[0].loss, /src\/app.ts/);
  }
  assert(!world.exists("~/ran"));
  assert.deepEqual(Deno.readFileSync(world.path(".git/index")), index);
  world.git("-c", "core.fsmonitor=false", "status");
  assert(world.exists("~/ran"), "a plain status does run the filter");
});

Deno.test("a git that hangs or fails gives an ask", async () => {
  using world = shop();
  for (const script of ["exec sleep 60", "exit 1", "exit 128"]) {
    const { decision, reason } = await world.gate("git reset --hard", {
      ...withGit(world, script),
      signal: AbortSignal.timeout(10_000),
    });
    assert.equal(decision, "ask", script);
    assert.match(reason, /no answer/);
  }
});

Deno.test("git is started only when a rule needs it, and once for many paths", async () => {
  using world = shop({ "docs/a.md": "" });
  world.write({ "node_modules/x/index.js": "", "dist/app.js": "" });
  const options = withGit(world, `echo >> '${world.path("~/starts")}'; exec git "$@"`);
  const expected = {
    "git status && git add -A && git commit -m x && git checkout main && git push": 0,
    "rm -rf node_modules dist missing /tmp/x *.log; rm README.md; find . -name '*.pyc' -delete": 0,
    'cd "$(git rev-parse --show-toplevel)"': 0,
    "rm -rf src docs README.md": 2,
    "git checkout -- src docs": 2,
  };
  for (const [command, starts] of Object.entries(expected)) {
    world.write({ "~/starts": "" });
    assert.equal((await world.gate(command, options)).decision, "pass", command);
    assert.equal(world.read("~/starts").length, starts, command);
  }
});
