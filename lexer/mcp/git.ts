import { partsOf } from "../destroys/words.ts";
import type { Tool } from "./tool.ts";

const SUBCOMMAND = /^(?:push|reset|clean|checkout|switch|restore|stash|branch|tag|rebase|commit|worktree)$/;
/** Fields that pick a mode by their value, as `{ "mode": "hard" }` does. */
const MODE = /^(?:mode|reset_(?:mode|type)|type|action|operation)$/;
/** The operands, in git's order. */
const OPERANDS = [
  /^remote(?:_name)?$/,
  /^(?:(?:branch|tag)(?:_name)?|name|target|ref|refspec|commit|revision|upstream|stash_ref|worktree_path)$/,
  /^(?:files|paths|pathspecs?)$/,
];
/** The switches that change what may be lost, by the name of a field or a mode. */
const SWITCHES = new Map([
  ["directories", "-d"],
  ["ignored", "-x"],
  ["include_ignored", "-x"],
  ["force_with_lease", "--force-with-lease"],
  ["remove", "--delete"],
]);
const OWN_NAME = /^(?:force|hard|soft|delete|mirror|prune|tags|all|amend|staged|list|abort|continue)$/;
const OF_GROUP = /^(?:drop|clear|pop|apply|remove)$/;

/** The words of the command that a tool such as `git_push` stands for, where its fields are git's options. */
export function gitCommandOf({ input, operation, serverWords }: Tool): string[] | undefined {
  const name = partsOf(operation[0]);
  if (!name.includes("git") && serverWords.at(-1) !== "git") return undefined;
  const subcommand = name.find((word) => SUBCOMMAND.test(word));
  const others = name.filter((word) => word !== "git" && word !== subcommand);
  // `git_show_commit` makes no commit.
  if (!subcommand || !others.every((word) => OWN_NAME.test(word) || OF_GROUP.test(word))) return undefined;
  const modes = [...others, ...input.texts(MODE)];
  // For these two a mode is a subcommand. For the others it is a switch.
  const isGroup = subcommand === "stash" || subcommand === "worktree";
  const switches = [
    ...isGroup ? [] : modes,
    ...input.fields(/^/).flatMap(({ name, value }) => value === true ? name : []),
  ]
    .flatMap((word) => SWITCHES.get(word) ?? (OWN_NAME.test(word) ? `--${word}` : []));
  const [remote, refs, paths] = OPERANDS.map((field) => input.texts(field));
  return [
    "git",
    subcommand,
    ...isGroup ? modes.slice(0, 1) : [],
    ...switches,
    // Such a tool has no other way to confirm.
    ...subcommand === "clean" ? ["--force"] : [],
    ...input.texts(/^message$/).flatMap((message) => ["-m", message]),
    ...subcommand === "push" && remote.length === 0 && refs.length > 0 ? ["origin"] : remote,
    ...refs,
    ...paths.length > 0 ? ["--", ...paths] : [],
  ];
}
