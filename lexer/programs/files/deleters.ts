import type { Value } from "../../effects/value.ts";
import type { Invocation, Program, Programs } from "../program.ts";
import { fd } from "./fd.ts";
import { find } from "./find.ts";

function rm(call: Invocation): void {
  for (const path of call.operands) call.remove(path, { recursive: call.has("-r") });
}

function shred(call: Invocation): void {
  for (const path of call.operands) {
    if (call.has("-u") && !path.text.startsWith("/dev/")) call.remove(path);
    else call.write(path);
  }
}

/** Node's deleters expand globs themselves, so scripts quote them. */
function rimraf(call: Invocation): void {
  for (const path of call.operands) {
    const pattern = path.pattern ?? (path.text.includes("*") ? path.text : undefined);
    if (path.text[0] !== "!") call.remove({ ...path, pattern }, { recursive: true });
  }
}

function trash(call: Invocation): void {
  const movedTo = `${call.host.home}/.Trash`;
  for (const path of call.operands) call.remove(path, { recursive: true, movedTo });
}

function changeAttributes(call: Invocation, paths: Value[]): void {
  for (const path of paths) call.write(path, { how: "attributes", recursive: call.has("-R") });
}

/** The first operand is the mode or the owner, unless it comes from another file or looks like a flag: `chmod -x`. */
const attributeChanger: Program = {
  options: "-R|--recursive --reference= --from=",
  abbreviates: true,
  does: (call) => changeAttributes(call, call.operands.slice(call.has("--reference", "-r", "-w", "-x", "-X") ? 0 : 1)),
};

/** A program that overwrites the devices or images that it is given. */
function formatter(options?: string, dryRun?: string): Program {
  const does = (call: Invocation): void => {
    for (const path of call.operands) if (path.text.startsWith("/dev/")) call.write(path);
  };
  return { options, dryRun, does };
}

export const deleters: Programs = {
  "rm|grm": { options: "-r|-R|--recursive -f|--force -d|--dir -v|--verbose", abbreviates: true, does: rm },
  srm: { options: "-r|-R|--recursive", does: rm },
  unlink: { options: "", does: rm },
  rmdir: { options: "-p|--parents", does: rm },
  "shred|gshred": { options: "-u|--remove -n|--iterations= -s|--size= --random-source=", does: shred },
  "rimraf|premove": { options: "-g|--glob", does: rimraf },
  "del-cli|del": { options: "-d|--dry-run -f|--force --cwd=", does: rimraf },
  "trash|trash-put": { options: "", does: trash },
  gio: { subcommands: { trash: { options: "", does: trash }, remove: { options: "", does: rm } } },
  "find|gfind": { optionsEndAt: 0, does: find },
  "fd|fdfind": { optionsEndAt: 0, does: fd },

  chmod: attributeChanger,
  chown: attributeChanger,
  chgrp: attributeChanger,
  setfacl: {
    options: "-R|--recursive -m|--modify= -x|--remove= -M|--modify-file= -X|--remove-file= --set= --test",
    dryRun: "--test",
    does: (call) => changeAttributes(call, call.operands),
  },

  "mke2fs|mkfs.ext2|mkfs.ext3|mkfs.ext4": formatter("-n", "-n"),
  "mkfs.xfs": formatter("-N", "-N"),
  "mkfs|mkfs.btrfs|mkfs.vfat|mkfs.fat|mkfs.exfat|mkfs.ntfs|mkfs.f2fs|mkdosfs|mkntfs": formatter(),
  mkswap: formatter(),
  blkdiscard: formatter(),
  wipefs: { options: "-a|--all -o|--offset= -n|--no-act -t|--types=", dryRun: "-n" },
  sgdisk: { options: "-Z|--zap-all -z|--zap -o|--clear -d|--delete= -n|--new= -P|--pretend", dryRun: "-P" },
  sfdisk: {
    options: "-l|--list -d|--dump -J|--json -n|--no-act -s|--show-size -F|--list-free -V|--verify",
    dryRun: "-n",
  },
  fdisk: { options: "-l|--list -x|--list-details -s|--getsz" },
  zfs: { subcommands: { destroy: { options: "-n", dryRun: "-n" } } },
};
