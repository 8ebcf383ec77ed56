import type { Invocation, Program, Programs } from "../program.ts";

function runsShellCode(call: Invocation): void {
  let { operands } = call;
  // `+e` and `+o name` are options too.
  while (operands[0]?.text[0] === "+" || operands[0]?.text === "-") {
    operands = operands.slice(operands[0].text === "+o" ? 2 : 1);
  }
  const [first, ...rest] = operands;
  if (call.has("-n")) return;
  if (call.has("-c")) {
    if (first) call.shell(first, { parameters: rest });
  } else if (first && !call.has("-s")) {
    call.script(first, rest);
  } else {
    call.shell(call.stdin, { parameters: [call.run.words[0], ...operands] });
  }
}

const shell: Program = {
  options: "-c|--command -n -s -o= -O= --rcfile= --init-file=",
  optionsEndAt: 1,
  dryRun: "--version",
  does: runsShellCode,
};

export const programs: Programs = {
  sh: shell,
  bash: shell,
  zsh: shell,
  dash: shell,
  ksh: shell,
  ash: shell,
  fish: shell,
};
