import type { Invocation, Programs } from "../program.ts";

/** Each line of a rules file is a command of nft's. Only those that take something away matter. */
function nft(call: Invocation): void {
  const file = call.value("-f");
  if (!file || call.has("-c")) return;
  const rules = file.text === "-" ? call.stdin : call.textOf(file);
  for (const [line] of rules?.text.matchAll(/^(?:flush|delete) [\w ]+/gm) ?? []) {
    call.exec(["nft", ...line.trim().split(/ +/)].map((text) => ({ text })));
  }
}

export const programs: Programs = {
  nft: { options: "-f|--file= -c|--check -I|--includepath= -D|--define=", does: nft },
};
