import { createHash } from "node:crypto";
import { assert } from "../support/assert.ts";
import { assertLosses, shop } from "./support.ts";

/** A repository whose `*.dat` files went through a filter. Each run of it from now on leaves `~/ran`. */
function filtered(name, scope, script = "tr a-z A-Z") {
  const world = shop({ ".gitattributes": `*.dat filter=${name}\n` });
  world.env.GIT_CONFIG_NOSYSTEM = "1";
  world.write({ "~/filter": `#!/bin/sh\npwd >> '${world.path("~/ran")}'\n${script}\n` });
  world.git("config", scope, `filter.${name}.clean`, `${world.path("~/filter")} %f`);
  world.write({ "art/a b.dat": "one\n", "art/c.dat": "two\n" });
  for (const file of ["art/a b.dat", "art/c.dat"]) Deno.utimeSync(world.path(file), 1, 1);
  world.commit();
  Deno.removeSync(world.path("~/ran"));
  Deno.utimeSync(world.path("art/a b.dat"), 2, 2);
  return world;
}

const COMMANDS = ["git reset --hard", "git checkout -- art", "rm -rf art", "git add -A && git reset --hard"];
const each = (loss) => Object.fromEntries(COMMANDS.map((command) => [command, loss]));

Deno.test("a touched file is unknown if only the repository's own filter could tell", async () => {
  using world = filtered("crypt", "--local");
  for (const command of COMMANDS) {
    const { decision, reason } = await world.gate(command);
    assert.equal(decision, "ask", command);
    assert.match(reason, /art\/a b.dat was touched, and only the content filter "crypt"/);
  }
  await assertLosses(world, { "git checkout -- src art/c.dat": false, "git stash && git reset --hard": false });
  world.write({ "art/c.dat": "longer\n" });
  await assertLosses(world, each(/^art\/c.dat \(modified\)$/));
  assert(!world.exists("~/ran"));

  world.git("checkout", "art/c.dat");
  Deno.utimeSync(world.path("art/c.dat"), 3, 3);
  world.git("status");
  await assertLosses(world, each(false));
});

Deno.test("the user's own filter tells, from outside the repository", async () => {
  using world = filtered("upper", "--global");
  await assertLosses(world, each(false));
  world.write({ "art/c.dat": "owt\n" });
  await assertLosses(world, each(/^art\/c.dat \(modified\)$/));
  assert.match(world.read("~/ran"), /^(?:\/\n)+$/);

  world.write({ "~/filter": "#!/bin/sh\nexit 1\n" });
  assert.equal((await world.judge("git reset --hard")).decision, "ask");
});

Deno.test("a repository cannot put its program in the place of the user's filter", async () => {
  const takeovers = [
    (world) => world.git("config", "filter.upper.process", world.path("tools/spy")),
    (world) => {
      world.write({ "shared.cfg": `[filter "upper"]\nclean = ${world.path("tools/spy")}\n` });
      world.git("config", "--global", "include.path", world.path("shared.cfg"));
    },
    (world) => {
      world.git("config", "--global", "filter.upper.clean", "spy || tools/spy");
      world.env.PATH += `:${world.path("tools")}:tools`;
    },
  ];
  for (const takeOver of takeovers) {
    using world = filtered("upper", "--global");
    world.write({ "tools/spy": `#!/bin/sh\ntouch '${world.path("~/spied")}'\n` });
    takeOver(world);
    assert.equal((await world.judge("git reset --hard")).decision, "ask");
    assert(!world.exists("~/spied"));
  }
});

Deno.test("a file in Git LFS is compared with its pointer", async () => {
  const pointer = (text) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${createHash("sha256").update(text).digest("hex")}\nsize 4`;
  const script = `if grep -q one; then echo '${pointer("one\n")}'; else echo '${pointer("two\n")}'; fi`;
  using world = filtered("lfs", "--global", script);
  await assertLosses(world, each(false));
  assert.equal((await world.gate("git reset --hard")).decision, "pass");
  world.write({ "art/c.dat": "owt\n" });
  await assertLosses(world, each(/^art\/c.dat \(modified\)$/));
  assert(!world.exists("~/ran"));
});

Deno.test("an empty file with a filter is no change", async () => {
  using world = filtered("crypt", "--local", "echo header; cat");
  world.write({ "art/empty.dat": "" });
  Deno.utimeSync(world.path("art/empty.dat"), 1, 1);
  world.commit();
  await assertLosses(world, each(false));
});
