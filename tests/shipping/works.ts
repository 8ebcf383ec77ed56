import { libraryOf } from "../../hookctl/executable/publish.ts";
import { assert } from "../support/assert.ts";
import { assertGuarded, INSTALLED } from "../support/installed.ts";
import { spawn } from "../support/world.ts";

/** The installed program judges, guards, is sound, and has its licenses with it. Returns their text. */
export async function assertWorks(world) {
  const hookctl = (...args) => spawn(world.path(INSTALLED), args, { cwd: world.project, env: world.env });
  const { code, stdout, stderr } = await hookctl("check", "git push -f");
  assert.equal(code, 1, stderr);
  assert.match(stdout, /git-force-push/);
  await assertGuarded(world);
  const doctor = await hookctl("doctor");
  assert.match(doctor.stdout, /^0 failures, 0 warnings$/m, doctor.stdout + doctor.stderr);

  const licenses = world.read(`${world.config}/hookctl/bin/${libraryOf(world.path(INSTALLED))}/LICENSES.txt`);
  for (const holder of ["the hookctl contributors", "the Deno authors", "Colin McDonnell", "Titus Wormer"]) {
    assert.match(licenses, new RegExp(`^Copyright .*${holder}`, "m"));
  }
  return licenses;
}
