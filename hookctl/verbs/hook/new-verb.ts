import {
  attempt,
  EVENTS,
  type Handler,
  handlersIn,
  runBriefly,
  type Scope,
  settingsPath,
  type Workspace,
} from "../../../gate/mod.ts";
import { shortPath } from "../../../lexer/mod.ts";
import { hasSecret } from "../../../rules/mod.ts";
import { matcherFault } from "../../agents/claude/lint/matchers.ts";
import { type Design, designOf } from "../../agents/claude/scaffold/design.ts";
import { commandHandler, modelHandler, scriptOf } from "../../agents/claude/scaffold/generate.ts";
import { hookNameFor } from "../../agents/claude/scaffold/intent.ts";
import { type Language, LANGUAGES } from "../../agents/claude/scaffold/languages.ts";
import { readSettings } from "../../agents/claude/settings/read.ts";
import { editSettings, requireValid, settingsNeeds } from "../../agents/claude/settings/write.ts";
import { print, printJson } from "../../cli/terminal.ts";
import { countOf, JSON_OPTION, Refusal, type Request, SCOPE_OPTIONS, scopeOf, type Verb } from "../../cli/verb.ts";
import { withAppended } from "../../edits/jsonc-edits.ts";
import { requireInProject } from "../../edits/user-files.ts";
import { summaryOf } from "./summary.ts";

const LONGEST_INTENT = 2000;
const LOOK_UP_MILLISECONDS = 5000;

export const hookNew: Verb = {
  name: "hook new",
  summary: "Scaffold and wire a hook for logic that rules cannot express",
  operands: "INTENT",
  options: {
    event: { value: "EVENT", choices: Object.keys(EVENTS), help: "the event" },
    type: { value: "TYPE", choices: ["command", "prompt", "agent"], help: "a script, or a model's judgment" },
    matcher: { value: "MATCHER", help: "the tools, as in 'Edit|Write'" },
    stops: { value: "TEXT", multiple: true, help: "a command, path or phrase that the guard stops" },
    run: { value: "COMMAND", help: 'a shell command for the script to run; "$FILE" is the edited file' },
    fail: { value: "MODE", choices: ["open", "closed"], help: "what happens when the script breaks" },
    timeout: { value: "SECONDS", help: "the handler's timeout" },
    language: { value: "NAME", choices: Object.keys(LANGUAGES), help: "the script's language" },
    name: { value: "NAME", help: "the script's name, without its extension" },
    ...SCOPE_OPTIONS,
    "dry-run": { help: "print the script and the wiring, and write nothing" },
    json: JSON_OPTION,
  },
  details: "What no option gives is chosen from INTENT. The default scope is --project. No file is overwritten.",
  examples: [
    "hookctl hook new 'Never run `terraform destroy`'",
    "hookctl hook new 'Log every shell command' --user",
    "hookctl hook new 'Before finishing, judge whether the request was really met'",
  ],
  needs(request: Request) {
    const scope = scopeOf(request, "project");
    const { read, write } = settingsNeeds([scope], request.workspace);
    return { read, write: [...write, folderOf(scope, request.workspace)], shell: true };
  },
  async run(request: Request): Promise<number> {
    const { workspace } = request;
    const scope = scopeOf(request, "project");
    const design = designFrom(request);
    const { event, matcher, type } = design;
    const name = request.value("name") ?? hookNameFor(design.intent);
    if (!/^\w[\w.-]{0,79}$/.test(name)) {
      throw new Refusal("--name takes letters, digits, dots and dashes, and no folder.");
    }
    const language = type === "command" ? await languageOf(request) : undefined;
    const file = `${name}.${language?.extension}`;
    const script = language &&
      { path: `${folderOf(scope, workspace)}/${file}`, text: scriptOf(design, language, name) };
    const base = scope === "user" ? '"${CLAUDE_CONFIG_DIR:-$HOME/.claude}"' : '"$CLAUDE_PROJECT_DIR"/.claude';
    const handler = script ? commandHandler(design, `${base}/hooks/${file}`) : modelHandler(design);
    const group = { matcher, hooks: [handler] };
    const settings = settingsPath(scope, workspace);

    if (!request.has("dry-run")) {
      requireNew(handler, event, scope, workspace);
      if (script) create(script, scope, workspace);
      try {
        editSettings(scope, workspace, (text) => withAppended(text, ["hooks", event], group));
      } catch (error) {
        if (script) Deno.removeSync(script.path);
        throw error;
      }
    }
    if (request.has("json")) printJson({ event, matcher, handler, settings, script: script?.path });
    else if (request.has("dry-run")) {
      print(`${script?.text ?? ""}\n${JSON.stringify({ hooks: { [event]: [group] } }, null, 2)}`.trim());
    } else {
      const scriptPath = script && shortPath(script.path, workspace);
      print(summaryOf(design, handler, shortPath(settings, workspace), scriptPath));
    }
    return 0;
  },
};

function designFrom(request: Request): Design {
  const { operands, value, values } = request;
  const intent = operands[0].trim();
  if (!intent || intent.length > LONGEST_INTENT) throw new Refusal(`INTENT takes 1 to ${LONGEST_INTENT} characters.`);
  if ([value("run"), ...values("stops")].some((text) => text?.trim() === "")) {
    throw new Refusal("--run and --stops take a text.");
  }
  if (hasSecret([intent, value("run"), ...values("stops")].join("\n"))) {
    throw new Refusal("that holds a secret, which would be saved in plaintext. Read it from the environment instead.");
  }
  const design = designOf(intent, {
    event: value("event"),
    type: value("type"),
    matcher: value("matcher"),
    fail: value("fail"),
    run: value("run"),
    stops: values("stops"),
    timeout: countOf(request, "timeout", 0) || undefined,
  });
  const fault = matcherFault(design.event, design.matcher);
  if (fault) throw new Refusal(`${fault.problem} ${fault.fix}`);
  return design;
}

function folderOf(scope: Scope, { config, project }: Workspace): string {
  return scope === "user" ? `${config}/hooks` : `${project}/.claude/hooks`;
}

/** A guard whose interpreter is missing would refuse every call, so one that starts is chosen. */
async function languageOf({ value, workspace }: Request): Promise<Language> {
  const usual = attempt(() => Deno.statSync(`${workspace.project}/package.json`))
    ? ["node", "python"]
    : ["python", "node"];
  const choices = (value("language") ? [value("language")!] : usual).map((name) => LANGUAGES[name]);
  for (const language of choices) {
    const answer = await runBriefly("sh", ["-c", `${language.program} --version`], workspace.env, LOOK_UP_MILLISECONDS);
    if (answer?.code === 0) return language;
  }
  throw new Refusal(`the script needs ${choices.map(({ program }) => program).join(" or ")} on the PATH.`, 1);
}

function requireNew({ command, prompt }: Handler, event: string, scope: Scope, workspace: Workspace): void {
  const file = readSettings(scope, workspace);
  requireValid(file);
  const isSame = handlersIn(file.value).some((wired) =>
    wired.event === event && wired.handler.command === command && wired.handler.prompt === prompt
  );
  if (isSame) {
    const advice = command ? " Choose another --name." : "";
    throw new Refusal(`${shortPath(file.path, workspace)} has this hook already. Nothing was changed.${advice}`, 1);
  }
}

function create({ path, text }: { path: string; text: string }, scope: Scope, workspace: Workspace): void {
  const folder = folderOf(scope, workspace);
  if (scope !== "user") requireInProject(folder, workspace);
  Deno.mkdirSync(folder, { recursive: true });
  try {
    Deno.writeTextFileSync(path, text, { createNew: true, mode: 0o755 });
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    throw new Refusal(`${shortPath(path, workspace)} exists already. Nothing was changed. Choose another --name.`, 1);
  }
}
