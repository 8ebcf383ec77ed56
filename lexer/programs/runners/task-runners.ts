import { lazy } from "../../runtime/lazy.ts";
import type { Programs } from "../program.ts";
import { manyTasks } from "../spellings.ts";

const make = lazy(() => import("../../tasks/make.ts"));
const just = lazy(() => import("../../tasks/just.ts"));
const task = lazy(() => import("../../tasks/taskfile.ts"));

export const programs: Programs = {
  "make|gmake": {
    options: "-C|--directory= -f|--file|--makefile= -I|--include-dir= -o|--old-file= -W|--what-if= -E|--eval= " +
      "-j|--jobs=? -l|--load-average=? -O|--output-sync=? -B|--always-make -n|--just-print|--dry-run|--recon -q|--question " +
      "-t|--touch -v|--version",
    dryRun: "-n -q -t -v -h",
    actsInDryRun: "-n -q -t",
    spellings: manyTasks(),
    does: (call) => make().runMake(call),
  },
  just: {
    options: "-f|--justfile= -d|--working-directory= --set== --shell= --shell-arg= --color= --dotenv-filename= " +
      "-E|--dotenv-path= -l|--list -s|--show -e|--edit -V|--version -c|--command",
    optionsEndAt: 1,
    dryRun: "-n -l -s -e -V -h --summary --dump --evaluate --variables --fmt --init --choose --groups --completions",
    does: (call) => just().runJust(call),
  },
  "task|go-task": {
    options: "-t|--taskfile= -d|--dir= -C|--concurrency= -o|--output= -I|--interval= --sort= --completion= " +
      "-n|--dry -l|--list -a|--list-all -i|--init -g|--global -f|--force -s|--silent -p|--parallel -y|--yes",
    dryRun: "-n -l -a -i -h --summary --status --version --completion",
    does: (call) => task().runTask(call),
  },
};
