import {
  type CallRecord,
  eventOfCall,
  type FileChange,
  type FileState,
  isFolder,
  isLink,
  isLoss,
  type Journal,
  LocalHost,
  subjectOf,
  unveiled,
  type Workspace,
} from "../../../gate/mod.ts";
import { folderAround, shortPath } from "../../../lexer/mod.ts";
import { counted, excerpt, judge, type RuleSet } from "../../../rules/mod.ts";
import { diffText } from "../../cli/diff.ts";
import { secretsOfPast } from "../../cli/read-log.ts";
import { columns, localTime, oneLine, styled, table, widthOf } from "../../cli/terminal.ts";
import { gitIn } from "./git.ts";
import type { FileStep, Plan } from "./plan.ts";

const MOST_LINES = 40;
const MOST_CALLS = 50;
const LARGEST_DIFFED = 1 << 20;

/** The latest calls, each with what it did. Those that destroyed work stand out. */
export function timelineOf(calls: CallRecord[], workspace: Workspace): string {
  const rows = calls.slice(-MOST_CALLS).map((call) => {
    const files = call.files.filter(isWorthNaming);
    const groups = Map.groupBy(files, verbOf);
    const parts = ["removed", "replaced", "changed", "created", "staged or committed"].flatMap((word) => {
      const group = groups.get(word) ?? [];
      if (group.length === 0) return [];
      const text = `${word} ${excerpt(shortPath(group[0].path, workspace), 60)}${
        group.length > 1 ? ` and ${group.length - 1} more` : ""
      }`;
      return group.some(({ damage }) => isLoss(damage)) ? styled("red", text) : text;
    });
    const dropped = call.refs.reduce((sum, change) => sum + change.dropped, 0);
    const rewritten = call.refs.reduce((sum, change) => sum + change.rewritten, 0);
    if (dropped > 0) parts.push(styled("red", `dropped ${counted(dropped, "commit")}`));
    if (rewritten > 0) parts.push(`rewrote ${counted(rewritten, "commit")}`);
    if (call.refs.length > 0 && dropped + rewritten === 0) parts.push("moved refs");
    return `${headingOf(call, workspace)}\n    ${parts.join("; ") || "changed folders"}`;
  });
  return [
    ...calls.length > MOST_CALLS
      ? [`${counted(calls.length - MOST_CALLS, "earlier call")}; name a path to see its own.`]
      : [],
    ...rows,
  ].join("\n");
}

export function headingOf(call: CallRecord, workspace: Workspace): string {
  const { id, start, tool, isShell } = call;
  const text = unveiled(call.subject);
  const subject = isShell
    ? subjectOf({ call: { kind: "shell", command: text } }, secretsOfPast(text, workspace))
    : `${tool} ${excerpt(shortPath(text, workspace))}`;
  const lead = `${styled("bold", id)}  ${styled("dim", localTime(new Date(start).toISOString()))}  `;
  return lead + (tool ? oneLine(subject, columns() - widthOf(lead)) : "(between calls)");
}

export function summaryOf({ files, refs, index, obstacles }: Plan, workspace: Workspace): string {
  const steps = files.filter(({ path, now, target }) =>
    !path.includes("/.git/") && !isFolder(target as FileState ?? now)
  );
  // The losses come first, since a long list is cut.
  const rows = steps.toSorted((a, b) => Number(!a.change?.damage) - Number(!b.change?.damage)).map((
    { path, target, change, isOvertaken },
  ) => [
    target ? styled("green", "restore") : styled("red", "remove"),
    excerpt(shortPath(path, workspace)),
    styled(
      "dim",
      `the call ${change ? verbOf(change) : "changed"} it${
        isOvertaken ? "; it has changed since, which is saved first" : ""
      }`,
    ),
  ]);
  const histories = [...new Set(files.flatMap(({ path }) => /^.*?\/\.git(?=\/(?!worktrees))/s.exec(path)?.[0] ?? []))];
  const staged = [...index.values()].reduce((sum, { size }) => sum + size, 0);
  const lines = [
    table(rows.slice(0, MOST_LINES), "  "),
    rows.length > MOST_LINES && `  and ${counted(rows.length - MOST_LINES, "more file")}`,
    ...histories.map((path) =>
      `  ${styled("green", "restore")}  ${excerpt(shortPath(path, workspace))}, with the committed files`
    ),
    steps.length + histories.length === 0 && files.length > 0 && `  ${counted(files.length, "folder")}`,
    staged > 0 && `  put back what git's index held for ${counted(staged, "file")}`,
    ...refs.map(({ description }) => `  ${excerpt(description)}`),
    ...obstacles.slice(0, MOST_LINES).map(({ path, cause }) =>
      `  ${styled("yellow", "leave")}  ${excerpt(shortPath(path, workspace))}: ${cause}`
    ),
  ];
  return lines.filter(Boolean).join("\n") || "  All that it changed is back as it was.";
}

/** How each file would change. A file that the rules would not let the agent read is not shown. */
export async function diffOf({ files, call }: Plan, { store, workspace }: Journal, rules: RuleSet): Promise<string> {
  const textOf = async (path: string, state: FileStep["target"]): Promise<string | undefined> => {
    if (!state) return "";
    if ("entry" in state) {
      return await gitIn(workspace)(folderAround(path, Object.keys(call.commits))!, [
        "cat-file",
        "blob",
        state.entry.slice(7),
      ]);
    }
    const bytes = state.size <= LARGEST_DIFFED ? await store.get(state.hash) : undefined;
    return bytes && `${isLink(state) ? "link to " : ""}${new TextDecoder().decode(bytes)}`;
  };
  const diffs: string[] = [];
  for (const { path, now, target } of files) {
    if (path.includes("/.git/") || isFolder(now) || isFolder(target as FileState)) continue;
    const name = shortPath(path, workspace);
    const [before, after] = [await textOf(path, now), await textOf(path, target)];
    // What is on the disk now says nothing of the saved version.
    const host = Object.assign(new LocalHost(workspace), { readText: () => `${before}\n${after}` });
    const { hits } = await judge(eventOfCall("Read", { file_path: path }, workspace.project), rules, host);
    if (hits.some(({ action }) => action === "deny" || action === "ask")) {
      diffs.push(`${name} may hold secrets, and is not shown`);
    } else if (before === undefined || after === undefined || (before + after).includes("\0")) {
      diffs.push(`${name} is binary or large`);
    } else diffs.push(diffText(name, before, after));
  }
  return diffs.join("\n\n");
}

function isWorthNaming({ path, before, after }: FileChange): boolean {
  return !path.includes("/.git/") && !isFolder(after ?? before);
}

function verbOf({ before, after, damage, isNew }: FileChange): string {
  if (!after) return "removed";
  if (before?.hash && before.hash === after.hash && before.mode === after.mode) return "staged or committed";
  return damage === "replaced" ? "replaced" : isNew ? "created" : "changed";
}
