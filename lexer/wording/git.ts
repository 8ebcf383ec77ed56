import { isKnown, UNKNOWN } from "../effects/value.ts";
import { isReachable } from "../host/git-changes.ts";
import { globalsOf } from "../programs/shared/repository.ts";
import { basename } from "../text/paths.ts";
import { branchOfRef, type Command, commitWording, type Wording } from "./wording.ts";

/** With any other flag, `git branch` lists, deletes or configures. */
const MAKES_A_BRANCH = /^--(?:force|track|no-track|quiet|verbose|create-reflog|recurse-submodules)$/;

export function wordingOfGit(command: Command): Wording {
  const message = messageOf(command);
  if (message === undefined) return { newBranches: branchesMadeBy(command) };
  const trailers = command.texts("--trailer").map((trailer) => trailer.replace(/^([\w-]+) *[=:] */, "$1: "));
  const signs = command.flags.findLast(({ names }) => /^--(?:no-)?signoff$/.test(names.at(-1)!));
  return {
    ...commitWording(`${message}\n\n${trailers.join("\n")}`),
    isSignedOff: signs?.names.includes("--signoff"),
  };
}

function messageOf(command: Command): string | undefined {
  const { name } = command;
  if (/^(?:revert|cherry-pick|am|rebase|pull)$/.test(name)) return UNKNOWN;
  if (!/^(?:commit|commit-tree|merge|tag)$/.test(name)) return undefined;
  const paragraphs = command.texts("--message");
  const given = paragraphs.length > 0 ? paragraphs.join("\n\n") : command.fileText("--file");
  // Git makes the first line of these from another commit's.
  if (name === "commit" && command.has("--fixup", "--squash")) return `${UNKNOWN}\n\n${given ?? ""}`;
  if (given !== undefined) return given;
  if (name === "commit-tree") return command.read({ text: "-" });
  return name === "tag" && !command.has("--annotate", "--sign", "--local-user") ? undefined : UNKNOWN;
}

function branchesMadeBy(command: Command): string[] {
  const { operands, flags } = command;
  const [first, second] = operands;
  const ifNew = (names: (string | undefined)[]): string[] => names.flatMap((name) => unlessTaken(name, command));
  /** A local copy of a remote's branch gets no name of its own. */
  const named = (name: string | undefined, start?: string): string[] =>
    name === undefined ? [] : start?.endsWith(`/${name}`) ? ifNew([name]) : [name];
  const flagged = (plain: string, forced: string, start?: string): string[] => [
    ...named(command.text(plain) ?? command.text("--orphan"), start),
    ...ifNew([command.text(forced)]),
  ];
  switch (command.name) {
    case "checkout":
      return flagged("-b", "-B", first);
    case "switch":
      return flagged("--create", "--force-create", first);
    case "worktree add":
      if (command.has("-b", "-B")) return flagged("-b", "-B", second);
      // Given only a folder, git names a branch after it.
      return first && !second && !command.has("--detach") ? ifNew([basename(first.replace(/\/$/, ""))]) : [];
    case "branch":
      if (command.has("--move", "--copy")) return named(operands.at(-1));
      if (command.has("-M", "-C")) return ifNew([operands.at(-1)]);
      if (!flags.every(({ names }) => MAKES_A_BRANCH.test(names.at(-1)!))) return [];
      return command.has("--force") ? ifNew([first]) : named(first, second);
    case "stash branch":
      return named(first);
    case "subtree":
      return ifNew([command.text("--branch")]);
    case "push":
    case "fetch":
    case "pull":
      return command.has("--delete") ? [] : ifNew(operands.slice(command.has("--repo") ? 0 : 1).flatMap(destinationOf));
    case "update-ref":
    case "symbolic-ref": {
      const ref = command.name === "update-ref" ? first : second;
      return ref?.startsWith("refs/") && !command.has("-d") ? ifNew(branchOfRef(ref)) : [];
    }
    default:
      return [];
  }
}

/** The branch that a refspec writes to under another name than its source's. */
function destinationOf(refspec: string): string[] {
  const [source, destination = ""] = refspec.replace(/^\+/, "").split(":");
  const keepsName = source.replace(/^refs\/heads\//, "") === destination.replace(/^refs\/heads\//, "");
  return source === "" || keepsName || /^refs\/tags\/|\*/.test(source) ? [] : branchOfRef(destination);
}

/** The name, if no branch here or on a remote has it yet. Where that cannot be told, it does not count as new. */
function unlessTaken(name: string | undefined, { run, files: { host } }: Command): string[] {
  if (name === undefined) return [];
  const { directory } = globalsOf(run);
  const canAsk = isReachable({ directory, remote: run.remote });
  const taken = canAsk ? host.git.branches(host.realPath(directory)) : undefined;
  // A name that is filled in at run time is new if no branch starts like it.
  const isTaken = (branch: string): boolean =>
    isKnown(name) ? branch === name : branch.startsWith(name.split(/[\0\ufdd0]/, 1)[0]);
  return !taken || taken.some(isTaken) ? [] : [name];
}
