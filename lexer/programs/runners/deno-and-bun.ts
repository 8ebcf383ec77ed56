import { runDenoTask } from "../../tasks/deno-json.ts";
import type { Invocation, Programs } from "../program.ts";
import { runsHookctl } from "./hookctl.ts";
import { evaluateOperand, runJavaScript, runNode } from "./interpreters.ts";
import { bunTasks, runsBunScript } from "./node-packages.ts";
import { withScripts } from "./script-spellings.ts";

function runDenoScript(call: Invocation): void {
  if (!runsHookctl(call)) runJavaScript(call, []);
}

function runBun(call: Invocation): void {
  if (call.has("-e", "-p") || (call.operands.length > 0 && !runsBunScript(call))) runNode(call);
}

/** Each is an interpreter and a task runner in one. */
export const programs: Programs = {
  deno: {
    options: "-c|--config= -q|--quiet -V|--version --import-map= --ext= --location= --cert= --seed=",
    dryRun: "-V",
    subcommands: {
      task: { options: "-c|--config= --cwd= -f|--filter= --eval", optionsEndAt: 1, does: runDenoTask },
      eval: { options: "-p|--print", optionsEndAt: 1, does: evaluateOperand },
      run: { optionsEndAt: 1, does: runDenoScript },
      "install|i": { does(): void {} },
    },
    does: (call) => void (/^-$|\.[cm]?[jt]sx?$/.test(call.operands[0]?.text ?? "") && runDenoScript(call)),
  },
  bun: withScripts({
    options: "-e|--eval= -p|--print -r|--preload= -v|--version --cwd= -F|--filter= --env-file=",
    optionsEndAt: 1,
    dryRun: "-v",
    subcommands: {
      ...bunTasks,
      run: { optionsEndAt: 1, does: runBun },
      test: { does(): void {} },
      build: { does(): void {} },
    },
    does: runBun,
  }, { allBut: "audit c create help info init outdated repl upgrade why" }),
};
