import { isInside, quoted, shortPath } from "../../lexer/mod.ts";
import { counted, excerpt, printable } from "../../rules/mod.ts";
import type { Answer } from "../agents/agent.ts";
import { realFolder, type Workspace } from "../host/workspace.ts";
import { isLoss } from "./damage.ts";
import type { CallRecord, RefChange } from "./records.ts";

const MOST_NAMED = 5;

/** Tells the user and the agent if a call that passed has destroyed work that was not the session's own. */
export function addLossNotice(answer: Answer, call: CallRecord, workspace: Workspace): void {
  if (call.wasAsked) return;
  const lost = call.files.filter(({ path, damage, isUsers }) =>
    isUsers && !path.includes("/.git/worktrees/") && isLoss(damage)
  );
  const folders = { ...workspace, project: realFolder(workspace.project, workspace) };
  // A repository's own files would fill the list.
  const named = [...new Map(lost.map((change) => [change.path.replace(/(\/\.git)\/.*/s, "$1"), change]))];
  const things = named.slice(0, MOST_NAMED).map(([path, { damage, before }]) =>
    `${excerpt(shortPath(path, folders))} (${damage}${before?.hash ? "" : ", and no copy could be taken"})`
  );
  if (named.length > MOST_NAMED) things.push(counted(named.length - MOST_NAMED, "more file"));
  const dropped = call.refs.filter(takesOtherRefs).reduce((sum, change) => sum + change.dropped, 0);
  if (dropped > 0) things.push(`${counted(dropped, "commit")} that no branch or stash holds any more`);
  if (things.length === 0) return;

  const what = `That call destroyed work that git has no copy of: ${things.join(", ")}.`;
  const canUndo = dropped > 0 || lost.some(({ before }) => before?.hash);
  const undo = `${programName(workspace)} undo ${call.id}`;
  (answer.notices ??= []).push(printable(`hookctl: ${what}${canUndo ? ` \`${undo}\` brings it back.` : ""}`));
  const advice = canUndo
    ? `Unless the user asked for that, run \`${undo} --yes\`, which brings it back, and tell them.`
    : "Tell the user.";
  (answer.context ??= []).push(printable(`[hookctl] ${what} It was not this session's own. ${advice}`));
}

/** Moving the checked-out branch back is everyday work, as in `git reset HEAD~1`, and the reflog keeps its commits. */
function takesOtherRefs({ before, after }: RefChange): boolean {
  return Object.entries(before.targets).some(([name, id]) => after.targets[name] !== id && name !== before.head);
}

/** The installed program need not be on the PATH. */
function programName({ env, userRules, home }: Workspace): string {
  const bin = `${userRules}/bin`;
  if (env.PATH?.split(":").includes(bin)) return "hookctl";
  return isInside(bin, home) ? `~/${quoted(`${bin.slice(home.length + 1)}/hookctl`)}` : quoted(`${bin}/hookctl`);
}
