import { globalsOf, isKnown, resolvePath, type Run } from "../../lexer/mod.ts";
import { listOf, type OneOrMore } from "../language/rule.ts";
import { basesOf, ignoringCase, matchesFrom, parseGlobs } from "./globs.ts";
import type { Matcher } from "./matcher.ts";

/** The flags with which a program goes to another folder before it does anything. */
const FOLDER_FLAGS = new Map([
  ...["make", "go", "cargo", "poetry", "uv"].map((name): [string, string[]] => [name, ["-C", "--directory"]]),
  ["npm", ["--prefix"]],
  ["pnpm", ["-C", "--dir"]],
  ["yarn", ["--cwd"]],
  ["bun", ["--cwd"]],
]);

/** Whether a command runs in a folder that the globs name. In an unknown folder, no rule fires. */
export function runsIn(
  patterns: OneOrMore<string>,
  run: Run,
  { context: { host }, globRoots, negated }: Matcher,
): boolean {
  const cwd = folderOf(run);
  if (run.remote || !isKnown(cwd)) return negated;
  const globs = host.ignoresCase(cwd) ? ignoringCase(parseGlobs(patterns)) : parseGlobs(patterns);
  const texts = listOf(patterns);
  const named = globs.filter((glob, index) =>
    [cwd, host.realPath(cwd)].some((path) =>
      basesOf(glob, path, { host, globRoots }).some((base) =>
        // All folders lie below the root, so `.` would say nothing if it held for them too.
        glob.base === "" && !texts[index].includes("*")
          ? glob.fold(base) === glob.fold(path)
          : matchesFrom(glob, base, path)
      )
    )
  );
  return named.length > 0 && !named.some((glob) => glob.negated);
}

/** The folder that a command works in, after flags such as `-C`. */
export function folderOf(run: Run): string {
  if (run.program === "git") return globalsOf(run).cwd;
  const wanted = FOLDER_FLAGS.get(run.program) ?? [];
  return run.flags.reduce(
    (cwd, { names, maybeValue, value = maybeValue }) =>
      value && names.some((name) => wanted.includes(name)) ? resolvePath(cwd, value.text) : cwd,
    run.cwd,
  );
}
