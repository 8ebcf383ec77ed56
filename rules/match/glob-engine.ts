import picomatch from "npm:picomatch@4.0.7/posix.js";

/** Compiles a test for the relative paths that a glob names, and all below them. */
export function compileGlob(glob: string, ignoresCase: boolean): (path: string) => boolean {
  // Parentheses are common in folder names, and are no pattern here.
  const pattern = glob.replace(/(?<!\\)[()]/g, "\\$&");
  return picomatch([pattern, `${pattern}/**`], { dot: true, nonegate: true, flags: ignoresCase ? "si" : "s" });
}
