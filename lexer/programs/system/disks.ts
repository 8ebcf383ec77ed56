import type { Invocation, Program, Programs } from "../program.ts";

/** A program that overwrites the devices or images that it is given. */
function formatter(options?: string, dryRun?: string): Program {
  const does = (call: Invocation): void => {
    for (const path of call.operands) if (path.text.startsWith("/dev/")) call.write(path);
  };
  return { options, dryRun, does };
}

export const programs: Programs = {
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
  diskutil: {
    optionsFirst: true,
    // It takes its verbs in any case, and after `quiet`.
    spellings: ({ operands }) => [{
      operands: operands.slice(operands[0]?.text === "quiet" ? 1 : 0).map(({ text }) => ({ text: text.toLowerCase() })),
      subcommands: [],
    }],
  },
  mdadm: {
    options: "-C|--create -B|--build -G|--grow -S|--stop -f|--fail|--set-faulty -r|--remove -A|--assemble",
    openOptions: true,
  },
  zfs: { subcommands: { destroy: { options: "-n", dryRun: "-n" } } },
};
