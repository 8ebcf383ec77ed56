import { attempt, claude, readTextFile } from "../../../gate/mod.ts";
import { type Host, isInside, isUnreadableCall, resolvePath } from "../../../lexer/mod.ts";
import { counted, judge, layered, matchesWord, RuleSet, type RuleSource, validate } from "../../../rules/mod.ts";
import { TranscriptReader, transcriptsAt } from "../../agents/claude/transcripts.ts";
import { loadRulesWithWarnings } from "../../cli/judge-call.ts";
import { Progress } from "../../cli/progress.ts";
import { print, printJson } from "../../cli/terminal.ts";
import { countOf, JSON_OPTION, Refusal, type Request, type Verb } from "../../cli/verb.ts";
import { pastHost } from "./past-host.ts";
import { Report } from "./report.ts";

export const replay: Verb = {
  name: "replay",
  summary: "Show which past calls the rules would have stopped",
  operands: "[TRANSCRIPT...]",
  options: {
    rules: { value: "FILE", multiple: true, help: "a candidate rule file, tried on top of the rules in force" },
    rule: { value: "ID", help: "only this rule, or a pattern" },
    here: { help: "only sessions in this project" },
    examples: { value: "N", help: "calls to show for each rule (default: 3)" },
    json: JSON_OPTION,
  },
  details:
    "Without a file or folder it reads ~/.claude/projects. This project's rules meet only this project's sessions.",
  examples: ["hookctl replay", "hookctl replay --here --rule 'git-*' --examples 10"],
  needs: ({ operands, values, workspace }) => ({
    read: [...operands, ...values("rules")].map((path) => resolvePath(workspace.cwd, path)),
  }),
  async run(request: Request): Promise<number> {
    const { operands, workspace, has } = request;
    const [ownRules, otherRules] = await ruleSetsFor(request);
    const roots = operands.map((path) => resolvePath(workspace.cwd, path));
    const missing = roots.find((path) => !attempt(() => Deno.statSync(path)));
    if (missing) throw new Refusal(`${missing} does not exist`);
    if (roots.length === 0 && attempt(() => Deno.statSync(`${workspace.config}/projects`))) {
      roots.push(`${workspace.config}/projects`);
    }
    const transcripts = roots.flatMap((root) => [...transcriptsAt(root)]);

    const report = new Report(countOf(request, "examples", 3));
    const reader = new TranscriptReader();
    const progress = new Progress(transcripts.reduce((sum, { size }) => sum + size, 0));
    const hosts = new Map<string, Host>();
    for (const { path } of transcripts) {
      let host: Host | undefined;
      for (const call of reader.callsIn(path)) {
        progress.show(reader.bytesRead, () => counted(report.calls, "call"));
        if (!host) {
          // A session starts in its project's root.
          const project = isInside(call.event.cwd, workspace.project) && workspace.project !== workspace.home
            ? workspace.project
            : call.event.cwd;
          if (has("here") && project !== workspace.project) break;
          hosts.set(project, host = hosts.get(project) ?? pastHost(workspace, project));
          report.transcripts++;
        }
        try {
          report.add(
            call,
            await judge(call.event, host.project === workspace.project ? ownRules : otherRules, host),
            host,
          );
        } catch (error) {
          if (!isUnreadableCall(error)) throw error;
          if (has("rule")) report.add(call, { hits: [] }, host);
          else report.addUnreadable(call);
        }
      }
    }
    progress.clear();
    report.skippedLines = reader.skipped;
    if (has("json")) printJson(report);
    else print(String(report));
    return 0;
  },
};

/** The rules for this project's sessions, and those for all others. */
async function ruleSetsFor({ workspace, values, value }: Request): Promise<RuleSet[]> {
  const candidates = values("rules").map((name): RuleSource => {
    const path = resolvePath(workspace.cwd, name);
    let text: string;
    try {
      text = readTextFile(path);
    } catch (error) {
      throw new Refusal(`${path}: ${(error as Error).message}`, 1);
    }
    const { content, problems } = validate(text, claude);
    if (problems.length > 0) throw new Refusal(problems.map((problem) => `${path}:${problem}`).join("\n"));
    return { layer: "user", source: path, content };
  });
  // A candidate stands in for the rule that has its id.
  const replaced = new Set(candidates.flatMap(({ content }) => content.rules!.map(({ id }) => id)));
  const current = (await loadRulesWithWarnings(workspace)).sources.map((file) => (
    { ...file, content: { ...file.content, rules: file.content.rules?.filter(({ id }) => !replaced.has(id)) } }
  ));
  const sets = [current, current.filter(({ layer }) => layer !== "project")].map((sources) =>
    layered([...sources, ...candidates]).rules.filter(({ id }) => matchesWord(value("rule") ?? "*", id))
  );
  if (value("rule") && sets[0].length === 0) throw new Refusal(`no rule in force has the id "${value("rule")}"`);
  return sets.map((rules) => new RuleSet(rules));
}
