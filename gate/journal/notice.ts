import { isInside, quoted, shortPath } from "../../lexer/mod.ts";
import { counted, excerpt, oneLine, printable } from "../../rules/mod.ts";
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
  const names = named.slice(0, MOST_NAMED).map(([path, { damage, before }]) =>
    `${oneLine(excerpt(shortPath(path, folders)))} (${damage}${before?.hash ? "" : ", and no copy could be taken"})`
  );
  const more = named.length > MOST_NAMED ? ` and ${counted(named.length - MOST_NAMED, "more", "more")}` : "";
  const things = named.length > 1 ? [`${counted(named.length, "file")} in all: ${names.join(", ")}${more}`] : names;
  const dropped = call.refs.filter(takesOtherRefs).reduce(
    (sum, change) => sum + change.dropped - (change.ownStashes ?? 0),
    0,
  );
  if (dropped > 0) things.push(`${counted(dropped, "commit")} that no branch or stash holds any more`);
  if (things.length === 0) return;

  const canUndo = dropped > 0 || lost.some(({ before }) => before?.hash);
  const undo = `${programName(workspace)} undo ${call.id}`;
  const effect = lost.every(({ before }) => before?.hash) ? "brings it back" : "brings back what has a copy";
  // The command has a line of its own, so that the screen does not break it in two.
  const lines = [
    "hookctl: That call destroyed work of yours:",
    ...things,
    ...canUndo ? [`\`${undo}\` ${effect}.`] : [],
  ];
  (answer.notices ??= []).push(printable(lines.join("\n")));
  const what = `That call destroyed work that git has no copy of: ${things.join("; ")}.`;
  const advice = canUndo
    ? `Unless the user asked for that, run \`${undo} --yes\`, which ${effect}, and tell them.`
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
