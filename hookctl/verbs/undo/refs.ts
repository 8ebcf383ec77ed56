import { type CallRecord, commitOf, refsOf, stashesGone } from "../../../gate/mod.ts";
import type { Git } from "./git.ts";

/** One git command that puts a ref back. */
export interface RefStep {
  repository: string;
  description: string;
  args: string[];
  /** It changes the commit that is checked out, so the files must follow. */
  movesHead?: boolean;
}

/** A ref that has moved again since the call stays where it is, and what it held before gets a branch of its own. */
export async function refStepsFor({ id, refs }: CallRecord, git: Git): Promise<RefStep[]> {
  const steps: RefStep[] = [];
  for (const change of refs.toReversed()) {
    const { repository, before, after } = change;
    const now = await refsOf(repository, git);
    if (!now) continue;
    const add = (description: string, args: string[], movesHead = false): void =>
      void steps.push({ repository, description, args, movesHead });
    const keep = async (name: string, commit: string): Promise<void> => {
      if (await git(repository, ["for-each-ref", "--count=1", "--contains", commit]) !== "") return;
      const branch = `undo-${id}/${name}`;
      add(`keep ${commit.slice(0, 7)}, where ${name} was, as the branch ${branch}`, ["branch", branch, commit]);
    };
    const isHeadAsLeft = now.head === after.head && commitOf(now) === commitOf(after);
    const movesHead = isHeadAsLeft && commitOf(before) !== commitOf(after);

    for (const ref of new Set([...Object.keys(before.targets), ...Object.keys(after.targets)])) {
      const [was, left, is] = [before, after, now].map(({ targets }) => targets[ref] as string | undefined);
      if (!ref.startsWith("refs/") || was === left || was === is) continue;
      const name = ref.replace(/^refs\/\w+\//, "");
      // A branch that has been checked out since cannot move without its files.
      const isAsLeft = is === left && (isHeadAsLeft || ref !== now.head);
      if (was && (isAsLeft || !is)) {
        add(`${is ? "move" : "restore"} ${name} to ${was.slice(0, 7)}`, [
          "update-ref",
          "-m",
          "hookctl undo",
          ref,
          was,
          is ?? "",
        ], movesHead && ref === before.head);
      } else if (was) await keep(name, was);
      else if (isAsLeft) add(`remove ${name}`, ["update-ref", "-d", ref, is!], movesHead && ref === before.head);
    }
    if (before.head !== after.head && isHeadAsLeft) {
      const args = before.head.startsWith("refs/")
        ? ["symbolic-ref", "HEAD", before.head]
        : ["update-ref", "--no-deref", "HEAD", before.head];
      add(`check out ${before.head.replace("refs/heads/", "")} again`, args, movesHead);
    } else if (before.head !== after.head && !before.head.startsWith("refs/")) await keep("HEAD", before.head);
    for (const name of stashesGone(change).filter((each) => !(each in now.targets)).reverse()) {
      const message = name.slice(name.indexOf(" ") + 1);
      add(`restore the stash "${message}"`, ["stash", "store", "-m", message, before.targets[name]]);
    }
  }
  return steps;
}
