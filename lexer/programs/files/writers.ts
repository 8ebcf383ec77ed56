import { derived, EMPTY, type Value } from "../../effects/value.ts";
import { withDefaults } from "../lookup.ts";
import type { Invocation, Programs } from "../program.ts";
import { copy, pathBelow, transfersOf, writeTarget } from "../shared/copying.ts";
import { outputTo } from "../shared/streams.ts";
import { archivers } from "./archivers.ts";

const TARGET_OPTIONS = "-t|--target-directory= -T|--no-target-directory -S|--suffix= -f|--force";

function writesInput(call: Invocation): void {
  for (const file of call.operands) {
    call.write(file, { how: call.has("-a") ? "append" : "replace", content: call.stdin });
  }
}

function tee(call: Invocation): void {
  writesInput(call);
  call.print(call.stdin);
}

function cp(call: Invocation): void {
  const how = call.has("-n") || call.value("--update")?.text === "none" ? "create" : "replace";
  const recursive = call.has("-r", "-a");
  for (const transfer of transfersOf(call)) {
    copy(transfer, { how, recursive }, call);
    // On macOS, `cp -R folder/ there` copies what the folder holds, and not the folder.
    const { source, target } = transfer;
    const folder = call.operands.at(-1)!;
    if (!recursive || !source.text.endsWith("/") || source.pattern || target === folder || call.has("-t")) continue;
    copy({ source: pathBelow(source, "."), target: folder }, { how, recursive }, call);
  }
}

function mv(call: Invocation): void {
  for (const transfer of transfersOf(call)) {
    const { source, target } = transfer;
    const isFolder = call.isDirectory(source);
    const recursive = !!source.pattern || isFolder !== false || undefined;
    if (target.text === "/dev/null") {
      call.remove(source, { recursive });
      continue;
    }
    const content = call.wasWritten(source) ? call.textOf(source) : undefined;
    const how = call.has("-n") ? "create" : "replace";
    writeTarget(transfer, { how, content, recursive: isFolder || undefined, onLink: true }, call);
    call.remove(source, { recursive, movedTo: target });
  }
}

function ln(call: Invocation): void {
  const operands = call.operands.length === 1 && !call.has("-t") ? [...call.operands, { text: "." }] : call.operands;
  for (const transfer of transfersOf(call, operands)) {
    const { source, target, only } = transfer;
    writeTarget(transfer, { how: call.has("-f") ? "replace" : "create", onLink: true }, call);
    if (!only) call.link(target, call.has("-s") && !call.has("-r") ? source : call.resolve(source));
  }
}

function install(call: Invocation): void {
  if (call.has("-d")) return mkdir(call);
  for (const transfer of transfersOf(call)) copy(transfer, {}, call);
}

function mkdir(call: Invocation): void {
  for (const folder of call.operands) call.makeDirectory(folder);
}

function truncate(call: Invocation): void {
  const isEmptied = /^0+[a-z]*$/i.test(call.value("-s")?.text ?? "");
  for (const file of call.operands) call.write(file, isEmptied ? { content: EMPTY } : { how: "edit" });
}

function dd(call: Invocation): void {
  const setting = (name: string): Value | undefined => {
    const word = call.operands.findLast(({ text }) => text.startsWith(`${name}=`));
    return word && derived(word.text.slice(name.length + 1).replace(/^~(?=\/)/, () => call.host.home), word);
  };
  const [source, target] = [setting("if"), setting("of")];
  const content = source ? call.read(source) : call.stdin;
  if (!target || !setting("conv")?.text.includes("notrunc")) return outputTo(call, target, content);
  call.write(target, { how: setting("oflag")?.text.includes("append") ? "append" : "edit", content });
}

/** Programs that make, copy and move files. */
export const programs: Programs = withDefaults({ optionsFirst: true }, {
  "cp|gcp": {
    options: `${TARGET_OPTIONS} -r|-R|--recursive -a|--archive -n|--no-clobber --update=? --sparse= --no-preserve=`,
    abbreviates: true,
    makesUnknownPaths: true,
    does: cp,
  },
  "mv|gmv": { options: `${TARGET_OPTIONS} -n|--no-clobber`, abbreviates: true, makesUnknownPaths: true, does: mv },
  mkdir: { options: "-p|--parents -m|--mode=", does: mkdir },
  touch: {
    options: "-d|--date= -r|--reference= -t=",
    does: (call) => call.operands.forEach((file) => call.write(file, { how: "create" })),
  },
  tee: { options: "-a|--append", does: tee },
  sponge: { options: "-a", does: (call) => call.operands.length > 0 ? writesInput(call) : tee(call) },
  ln: {
    options: "-t|--target-directory= -T|-n|-h|--no-target-directory|--no-dereference -S|--suffix= -f|--force " +
      "-s|--symbolic -r|--relative",
    does: ln,
  },
  install: { options: `${TARGET_OPTIONS} -d|--directory -m|--mode= -o|--owner= -g|--group=`, does: install },
  truncate: { options: "-s|--size= -r|--reference=", does: truncate },
  dd: { options: "", does: dd },
  ...archivers,
});
