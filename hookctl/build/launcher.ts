import { PERMISSION_FLAGS } from "../../gate/mod.ts";

/** The module that the program starts at. */
export const ENTRY = "hookctl.js";

/** Keeps Deno from looking for anything in the folder that it is started in. */
const RUN = ["run", "--quiet", "--no-config", "--no-lock", "--no-npm", "--no-remote", ...PERMISSION_FLAGS].join(" ");

const GATE_FLAGS = "--v8-flags=" + [
  // Deno caches only the functions that are compiled as a module loads, so all of them are.
  "--no-lazy",
  // Without source positions, V8 parses a function again when it throws.
  "--no-enable-lazy-source-positions",
  // A usual call is over before it is worth profiling, collecting garbage, compiling a regex or waking a thread.
  "--invocation-count-for-feedback-allocation=100",
  "--min-semi-space-size=8",
  "--regexp-tier-up-ticks=40",
  "--single-threaded",
].join();

/** A long replay makes only short-lived garbage, for which V8 would otherwise set aside 100 MB. */
const VERB_FLAGS = "--v8-flags=--min-semi-space-size=8,--max-semi-space-size=8";

/** The script that starts the bundle, with the runtime, from the folder `library` beside it. */
export function launcher(library: string): string {
  return `#!/bin/sh
# Starts hookctl from the folder beside this file.
self=$0
while [ -L "$self" ]; do
  target=$(readlink "$self")
  case $target in /*) self=$target ;; *) self=$(dirname "$self")/$target ;; esac
done
case $self in */*) library=\${self%/*}/${library} ;; *) library=./${library} ;; esac
export DENO_NO_UPDATE_CHECK=1
case "$1: $* " in
  *" --help "* | *" -h "*) ;;
  gate:*)
    # Deno cannot start in a folder that has been deleted.
    [ "$PWD" -ef . ] || cd /
    exec "$library/deno" ${RUN} ${GATE_FLAGS} "$library/${ENTRY}" "$@" ;;
esac
exec "$library/deno" ${RUN} ${VERB_FLAGS} "$library/${ENTRY}" "$@"
`;
}
