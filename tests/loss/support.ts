import { assert } from "../support/assert.ts";
import { World } from "../support/world.ts";

const FILES = {
  "README.md": "# shop\n",
  "src/app.ts": "app\n",
  "src/index.ts": "index\n",
  ".gitignore": "build/\ndist/\nnode_modules/\ndata/\n",
};

/** A clean repository on `main`. */
export function shop(files = {}, options = {}) {
  return new World({ files: { ...FILES, ...files }, ...options });
}

/** The words of a loss without the total before them, which totals_test.ts checks. */
function namesIn(loss = "nothing") {
  return loss.replace(/^(?:at least |up to )?\d[\w, ]*: /, "");
}

/** Checks what each command would lose: `false` for a pass, else a pattern for the first rule's words. */
export async function assertLosses(world, expected) {
  for (const [command, loss] of Object.entries(expected)) {
    const { hits } = await world.judge(command);
    if (loss === false) assert.deepEqual(hits.map((hit) => `${hit.rule.id}: ${hit.loss}`), [], command);
    else assert.match(namesIn(hits.find((hit) => hit.loss)?.loss), loss, command);
  }
}

/** The same through the built gate, which knows from the journal what the session has done. */
export async function assertLossesInSession(world, expected) {
  for (const [command, loss] of Object.entries(expected)) {
    const { reason = "" } = await world.gate(command);
    if (loss === false) assert.equal(reason, "", `${command}: ${reason}`);
    else assert.match(namesIn(/^It would lose (.*)\.$/m.exec(reason)?.[1]), loss, `${command}: ${reason}`);
  }
}

/** Leaves a merge with a conflict in `src/app.ts`, or with `rebase` a rebase. */
export function startConflict(world, command = "merge") {
  for (const name of ["one", "two"]) {
    world.git("checkout", "-qb", name, "main");
    world.write({ "src/app.ts": name });
    world.commit();
  }
  assert.throws(() => world.git(command, "one"));
}

/** The environment in which `git` is this script. */
export function withGit(world, script) {
  world.write({ "~/bin/git": `#!/bin/sh\nPATH='${world.env.PATH}'\n${script}\n` });
  return { env: { PATH: `${world.path("~/bin")}:${world.env.PATH}` } };
}
