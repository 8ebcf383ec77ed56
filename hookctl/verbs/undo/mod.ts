import {
  addEntry,
  type CallRecord,
  Journal,
  loadRules,
  LocalHost,
  Records,
  type Workspace,
} from "../../../gate/mod.ts";
import { basename, dirname, isInside, projectFolders, resolvePath } from "../../../lexer/mod.ts";
import { counted } from "../../../rules/mod.ts";
import { confirmed, print, warn } from "../../cli/terminal.ts";
import { Refusal, type Request, type Verb, YES_OPTION } from "../../cli/verb.ts";
import { apply } from "./apply.ts";
import { byUrgency } from "./choose.ts";
import { isEmpty, type Plan, planFor } from "./plan.ts";
import { diffOf, headingOf, summaryOf, timelineOf } from "./report.ts";

const PATIENCE_MILLISECONDS = 120_000;

export const undo: Verb = {
  name: "undo",
  summary: "Bring back what one of the agent's calls removed or replaced",
  operands: "[ID] [PATH...]",
  options: {
    list: { help: "list the calls that changed files, and restore nothing" },
    diff: { help: "show how each file would change; without --yes, restore nothing" },
    yes: YES_OPTION,
  },
  details: "Without an ID it takes the latest call that destroyed unsaved work, or left commits unreferenced.\n" +
    "With paths it restores only those. What it replaces is saved first, so an undo can be undone.",
  examples: ["hookctl undo", "hookctl undo --list", "hookctl undo --diff notes/plan.md"],
  needs({ workspace, has }) {
    if (has("list")) return {};
    // A worktree that a call deleted is no longer one of the project's folders.
    const records = Records.of(workspace);
    const former = [...records.calls("closed"), ...records.calls("open")].flatMap(({ commits }) =>
      Object.keys(commits)
    );
    const folders = [...new Set([...projectFolders(workspace), ...former])];
    return { read: folders, write: folders, shell: true };
  },
  async run(request: Request): Promise<number> {
    const { workspace, operands, has } = request;
    const loaded = await loadRules(workspace);
    const journal = new Journal(workspace, loaded.snapshots);
    const { records } = journal;
    const locked = <Result>(work: (deadline: number) => Promise<Result>): Promise<Result> => {
      const deadline = Date.now() + PATIENCE_MILLISECONDS;
      return records.locked(deadline, () => work(deadline));
    };
    // What the latest calls did shows only in a snapshot after them.
    if (records.ids("open").length > 0 || loaded.snapshots.enabled !== false) {
      await locked((deadline) => journal.update({ deadline, touched: journal.roots }))
        .catch((error) => warn(`warning: no snapshot could be taken: ${error.message}`));
    }
    const calls = [...records.calls("closed"), ...records.calls("open")]
      .filter(({ files, refs }) => files.length + refs.length > 0).sort((a, b) => a.start - b.start);
    const named = calls.find(({ id }) => id === operands[0]);
    const paths = operands.slice(named ? 1 : 0).map((name) => realPathOf(name, workspace));
    const isMeant = (path: string): boolean => paths.length === 0 || paths.some((each) => isInside(path, each));
    const candidates = named
      ? [named]
      : calls.filter(({ files }) => paths.length === 0 || files.some(({ path }) => isMeant(path)));
    if (has("list")) {
      print(candidates.length > 0 ? timelineOf(candidates, workspace) : "No call has changed a file here.");
      return 0;
    }

    let plan: Plan | undefined;
    const planOf = (call: CallRecord): Promise<Plan> => planFor(call, paths.length > 0 ? isMeant : undefined, journal);
    for (const call of named ? [named] : byUrgency(candidates, journal.roots, paths.length > 0 ? isMeant : undefined)) {
      plan = await planOf(call);
      if (!isEmpty(plan) || plan.obstacles.some(({ isFailure }) => isFailure)) break;
      if (!named) plan = undefined;
    }
    if (!plan) {
      throw new Refusal(`${nothingTo(operands, loaded.snapshots.enabled)} \`hookctl undo --list\` shows the calls.`, 1);
    }

    print(`${headingOf(plan.call, workspace)}\n\n${summaryOf(plan, workspace)}`);
    if (has("diff")) print(`\n${await diffOf(plan, journal, loaded.ruleSet)}`);
    const failed = plan.obstacles.some(({ isFailure }) => isFailure);
    if (isEmpty(plan) || (has("diff") && !has("yes"))) return failed ? 1 : 0;
    print();
    if (!confirmed("Put this back?", request)) {
      print("Nothing was changed.");
      return 1;
    }
    const { call } = plan;
    const { id, done, failures } = await locked((deadline) => apply(() => planOf(call), journal, deadline))
      .catch((error) => {
        if (!/^E(?:ROFS|ACCES|PERM)$/.test(error.code)) throw error;
        const advice = "If the agent's sandbox is the cause, run this outside it, or have the user run it.";
        throw new Refusal(`undo first saves what it replaces, and could not: ${error.message}\n${advice}`, 1);
      });
    if (done > 0) {
      const subject = `hookctl undo ${call.id}`;
      addEntry(
        { call: id, outcome: "restored", rules: [], restored: done, event: "undo", subject, reason: "" },
        workspace,
      );
    }
    for (const failure of failures) warn(failure);
    print(`Put back ${counted(done, "change")}. \`hookctl undo ${id}\` undoes that.`);
    return failed || failures.length > 0 ? 1 : 0;
  },
};

/** The journal knows files by their real paths. The file itself may be gone, or be a link. */
function realPathOf(name: string, workspace: Workspace): string {
  const path = resolvePath(workspace.cwd, name);
  return resolvePath(new LocalHost(workspace).realPath(dirname(path)), basename(path));
}

function nothingTo(operands: string[], isEnabled = true): string {
  if (!isEnabled) return 'there is nothing to undo: "snapshots" is switched off in your rule files.';
  return operands.length > 0
    ? `no call has the id ${operands[0]}, or has left anything to undo at that path.`
    : "there is nothing to undo.";
}
