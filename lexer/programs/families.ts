import { lazy } from "../runtime/lazy.ts";
import type { Programs } from "./program.ts";

/** Programs whose tables load together. */
export interface Family {
  /** Every name in its table, apart by spaces, so that a command loads only the family that it needs. */
  names: string;
  programs(): Programs;
}

export const FAMILIES: Family[] = [
  {
    names: "git",
    programs: lazy(async () => (await import("./git/git.ts")).git),
  },
  {
    names: "cat gcat grep egrep fgrep ggrep zgrep rg ag ack head tail less more bat batcat ls wc sort uniq cut tr " +
      "diff sdiff comm cmp jq gojq jaq yq nl tac rev paste column fold fmt expand shuf pr base32 iconv " +
      "envsubst pv strings xxd od hexdump hd zcat gzcat bzcat xzcat md5sum md5 shasum sha1sum sha256sum " +
      "sha512sum cksum printenv",
    programs: lazy(async () => (await import("./text/readers.ts")).readers),
  },
  {
    names: "echo print printf pwd mktemp dirname basename realpath grealpath readlink greadlink base64",
    programs: lazy(async () => (await import("./text/printers.ts")).printers),
  },
  {
    names: "cp gcp mv gmv mkdir touch tee sponge ln install truncate dd crontab tar gtar bsdtar zip unzip gzip " +
      "gunzip bzip2 bunzip2 xz unxz",
    programs: lazy(async () => (await import("./files/files.ts")).files),
  },
  {
    names: "rm grm srm unlink rmdir shred gshred rimraf premove del-cli del trash trash-put gio find gfind fd " +
      "fdfind chmod chown chgrp setfacl mke2fs mkfs.ext2 mkfs.ext3 mkfs.ext4 mkfs.xfs mkfs mkfs.btrfs " +
      "mkfs.vfat mkfs.fat mkfs.exfat mkfs.ntfs mkfs.f2fs mkdosfs mkntfs mkswap blkdiscard wipefs sgdisk " +
      "sfdisk fdisk zfs",
    programs: lazy(async () => (await import("./files/deleters.ts")).deleters),
  },
  {
    names: "sed gsed awk gawk mawk nawk patch sd vim vi nvim ex ed nano emacs dos2unix unix2dos prettier gofmt " +
      "shfmt clang-format black rustfmt",
    programs: lazy(async () => (await import("./text/editors.ts")).editors),
  },
  {
    names: "python python3 pypy py json.tool node nodejs tsx ts-node perl ruby php lua luajit Rscript " +
      "julia osascript tclsh pwsh powershell",
    programs: lazy(async () => (await import("./runners/interpreters.ts")).interpreters),
  },
  {
    names: "sh bash zsh dash ksh ash fish",
    programs: lazy(async () => (await import("./runners/shells.ts")).shells),
  },
  {
    names: "sudo doas su runuser env cross-env command which kill builtin noglob nocorrect exec nohup setsid " +
      "timeout gtimeout time nice ionice chrt taskset stdbuf unbuffer chronic caffeinate arch strace xvfb-run " +
      "sshpass busybox flock script watch xargs gxargs parallel dotenv dotenvx direnv mise rtx asdf rbenv " +
      "pyenv op doppler infisical aws-vault nix-shell",
    programs: lazy(async () => (await import("./runners/wrappers.ts")).wrappers),
  },
  {
    names: "npm npx pnpm pnpx yarn yarnpkg bunx corepack npm-run-all npm-run-all2 run-s run-p concurrently conc " +
      "turbo lerna uv uvx pip pip3 pipx poetry pipenv pdm hatch rye pixi conda mamba micromamba bundle " +
      "bundler composer",
    programs: lazy(async () => (await import("./runners/package-managers.ts")).packageManagers),
  },
  { names: "deno bun", programs: lazy(async () => (await import("./runners/deno-and-bun.ts")).denoAndBun) },
  {
    names: "make gmake just",
    programs: lazy(async () => (await import("./runners/task-runners.ts")).taskRunners),
  },
  {
    names: "curl wget http https xh xhs nc ncat netcat socat telnet mail mailx sendmail rsync scp openssl security",
    programs: lazy(async () => (await import("./network/network.ts")).network),
  },
  {
    names: "ssh autossh mosh ansible vagrant",
    programs: lazy(async () => (await import("./network/remote-shells.ts")).remoteShells),
  },
  {
    names: "docker podman nerdctl docker-compose podman-compose kubectl oc k3s microk8s helm lxc incus multipass",
    programs: lazy(async () => (await import("./services/containers.ts")).containers),
  },
  {
    names: "terraform tofu opentofu terragrunt pulumi cdk aws-cdk serverless sls aws gcloud gsutil az gh glab " +
      "heroku fly flyctl railway vercel vc netlify ntl netlify-cli firebase firebase-tools",
    programs: lazy(async () => (await import("./services/cloud.ts")).cloud),
  },
  {
    names: "psql pgcli usql dropdb pg_restore mysql mariadb mycli clickhouse-client clickhouse cockroach cqlsh " +
      "sqlcmd snowsql sqlite3 sqlite duckdb mongosh mongo redis-cli valkey-cli keydb-cli bq turso prisma " +
      "wrangler manage.py django-admin rails sequelize sequelize-cli",
    programs: lazy(async () => (await import("./services/databases.ts")).databases),
  },
];

/** The table that has a program of this name. */
export function familyOf(name: string): Programs | undefined {
  return FAMILIES.find(({ names }) => ` ${names} `.includes(` ${name} `))?.programs();
}
