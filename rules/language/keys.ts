import {
  basename,
  commandOf,
  type DeleteMode,
  type DestroyEffect,
  type Discardable,
  type Effect,
  type FetchEffect,
  type FileEffect,
  type GitEffect,
  type Host,
  isKnown,
  isLoopback,
  lazy,
  type QueryEffect,
  type ReadMode,
  type Run,
  type SendEffect,
  type VariableEffect,
  type WriteMode,
} from "../../lexer/mod.ts";
import type { Loss } from "../loss/loss.ts";
import { hasFlag, matchesCommand, wordsOf } from "../match/commands.ts";
import type { Matcher } from "../match/matcher.ts";
import { coversFolder, matchesPaths } from "../match/paths.ts";
import { type Place, placeOf } from "../match/places.ts";
import { realPathOf } from "../match/spellings.ts";
import { promptsIn } from "../match/prompts.ts";
import { matchesFields, matchesPart, matchesText, matchesWord } from "../match/text.ts";
import { type Condition, listOf, type OneOrMore, type TextPattern } from "./rule.ts";

const losses = lazy(() => import("../loss/mod.ts"));
const contents = lazy(() => import("../match/contents.ts"));
const history = lazy(() => import("../match/history.ts"));
const guardLosses = lazy(() => import("../loss/guards.ts"));
const made = lazy(() => import("../match/texts-made.ts"));
const additions = lazy(() => import("../match/additions.ts"));
const alterations = lazy(() => import("../match/alterations.ts"));
const movedFolders = lazy(() => import("../match/moved-folders.ts"));
const folders = lazy(() => import("../match/cwd.ts"));

/**
 * The kinds of value that keys take. `schema.ts` has the format of each, and `pattern-faults.ts` its likely mistakes.
 */
export interface Values {
  boolean: boolean;
  commands: OneOrMore<string>;
  flags: OneOrMore<string>;
  globs: OneOrMore<string>;
  /** Globs, or `true` for any path. */
  paths: true | OneOrMore<string>;
  variables: OneOrMore<string>;
  texts: OneOrMore<TextPattern>;
  statements: OneOrMore<TextPattern>;
  hosts: OneOrMore<TextPattern>;
  tools: OneOrMore<TextPattern>;
  branches: OneOrMore<TextPattern>;
  environment: Record<string, OneOrMore<TextPattern>>;
  fields: Record<string, OneOrMore<TextPattern | boolean | number>>;
  modes: OneOrMore<ReadMode | WriteMode | DeleteMode>;
  places: OneOrMore<Place>;
  discards: OneOrMore<Discardable>;
}

/** What a key's test is given. A key on a kind of effect never holds for another kind. */
interface Subjects {
  run: Run;
  read: FileEffect;
  write: FileEffect;
  delete: FileEffect;
  variable: VariableEffect;
  query: QueryEffect;
  fetch: FetchEffect;
  git: GitEffect;
  destroy: DestroyEffect;
  send: SendEffect;
  /** The command itself, or the one that has the effect. */
  command: Run;
  /** An effect of any kind. */
  effect: Effect;
  /** The event, which need not have any effect. */
  call: Effect | undefined;
}

type Scope = Exclude<keyof Subjects, Effect["kind"]>;

/** Each kind of effect as one bit. */
export const KIND: Record<Effect["kind"], number> = {
  run: 1,
  read: 2,
  write: 4,
  delete: 8,
  variable: 16,
  query: 32,
  fetch: 64,
  git: 128,
  destroy: 256,
  send: 512,
};
export const EVERY_KIND = 1023;

export function bitsOf(kinds: readonly Effect["kind"][]): number {
  return kinds.reduce((bits, kind) => bits | KIND[kind], 0);
}

/** Keys are tested in this order, so that the disk is read, and git is asked, only when all else has matched. */
const COST = { trivial: 0, command: 1, text: 2, path: 3, longText: 4, nested: 5, disk: 6, journal: 7, git: 8 };

/** A key of a condition. */
export interface Key<Value = keyof Values | "condition" | "conditions"> {
  value: Value;
  /** The bits of the kinds of effect that it is about, or a wider scope. */
  of: number | Scope;
  cost: number;
  /** Its line in the manual and in the JSON Schema. It continues "Holds when". */
  doc: string;
  holds(wanted: unknown, subject: Effect | undefined, matcher: Matcher): boolean;
}

interface Definition<Value extends keyof Values, Of extends keyof Subjects> extends Pick<Key<Value>, "value" | "doc"> {
  of: Of | readonly Of[];
  cost: keyof typeof COST;
  holds: (wanted: Values[Value], subject: Subjects[Of], matcher: Matcher) => boolean;
}

function key<Value extends keyof Values, Of extends keyof Subjects>(definition: Definition<Value, Of>): Key<Value> {
  const { value, of, cost, doc, holds } = definition;
  const subjects = typeof of === "string" ? of as Scope : bitsOf(of as readonly Effect["kind"][]);
  return { value, of: subjects, cost: COST[cost], doc, holds: holds as Key["holds"] };
}

const FILE = ["read", "write", "delete"] as const;

/** The keys that test one thing. The type `Condition`, the schema and the manual's table all follow from an entry. */
export const SIMPLE_KEYS = {
  runs: key({
    value: "commands",
    of: "command",
    cost: "command",
    doc: "the command matches. Beside a key for another effect, it is the command that has that effect",
    holds: matchesCommand,
  }),
  exactly: key({
    value: "commands",
    of: "command",
    cost: "command",
    doc: "the command has just these words, taken literally, and runs here with no variables set for it and no input",
    holds: isExactly,
  }),
  flags: key({
    value: "flags",
    of: "command",
    cost: "command",
    doc: "the command has this flag",
    holds: hasFlag,
  }),
  args: key({
    value: "texts",
    of: "command",
    cost: "command",
    doc: "one of the command's operands or flag values matches",
    holds: hasArgument,
  }),
  env: key({
    value: "environment",
    of: "command",
    cost: "command",
    doc: 'the call sets these variables for the command: `{ "NODE_ENV": "production" }`',
    holds: hasEnvironment,
  }),
  otherFolder: key({
    value: "environment",
    of: "command",
    cost: "disk",
    doc: 'the call moves a folder that a variable names, given here with its default: `{ "CODEX_HOME": "~/.codex" }`',
    holds: (defaults, run, { context }): boolean => movedFolders().movesFolder(defaults, run, context.host),
  }),
  pipedFrom: key({
    value: "commands",
    of: "command",
    cost: "command",
    doc: "the command reads the output of a matching one, however far along the pipeline",
    holds: (patterns, run, matcher): boolean => anyRuns(patterns, run.pipedFrom, matcher),
  }),
  pipedTo: key({
    value: "commands",
    of: "command",
    cost: "command",
    doc: "a matching command reads this one's output",
    holds: (patterns, run, matcher): boolean => anyRuns(patterns, matcher.readersOf(run), matcher),
  }),
  codeFrom: key({
    value: "commands",
    of: "command",
    cost: "command",
    doc: "the command runs the output of a matching one as code",
    holds: (patterns, run, matcher): boolean => anyRuns(patterns, run.codeFrom, matcher),
  }),
  via: key({
    value: "commands",
    of: "command",
    cost: "command",
    doc: "a matching wrapper, shell or task runner leads to the command",
    holds: (patterns, run, matcher): boolean => anyRuns(patterns, ancestorsOf(run), matcher),
  }),
  background: key({
    value: "boolean",
    of: "command",
    cost: "command",
    doc: "the command runs in the background",
    holds: (wanted, run): boolean => wanted === run.background,
  }),
  cwd: key({
    value: "globs",
    of: "command",
    cost: "path",
    doc: 'the command runs in this folder or below it; `"."` is the project\'s root alone',
    holds: (globs, run, matcher): boolean => folders().runsIn(globs, run, matcher),
  }),
  title: key({
    value: "texts",
    of: ["run", "send"],
    cost: "disk",
    doc: "the first line of a commit's or tag's message, or the title of a pull request, issue or release, matches",
    holds: (patterns, effect, matcher): boolean => mayBeWorded(effect) && made().hasTitle(patterns, effect, matcher),
  }),
  message: key({
    value: "texts",
    of: ["run", "send"],
    cost: "disk",
    doc: "a commit's or tag's whole message, or the body of a pull request, issue, comment or release, matches",
    holds: (patterns, effect, matcher): boolean => mayBeWorded(effect) && made().hasMessage(patterns, effect, matcher),
  }),
  newBranch: key({
    value: "branches",
    of: ["run", "send"],
    cost: "disk",
    doc: 'a branch gets this new name, here or on a remote; `"*"` is any',
    holds: (patterns, effect, matcher): boolean => mayBeWorded(effect) && made().makesBranch(patterns, effect, matcher),
  }),

  reads: key({
    value: "paths",
    of: ["read"],
    cost: "path",
    doc: "a path that is read matches; `true` is any path",
    holds: touches,
  }),
  writes: key({
    value: "paths",
    of: ["write", "delete"],
    cost: "path",
    doc: "a path that is written, deleted or moved matches",
    holds: touches,
  }),
  deletes: key({
    value: "paths",
    of: ["delete"],
    cost: "path",
    doc: "a path that is deleted or moved matches",
    holds: touches,
  }),
  covers: key({
    value: "globs",
    of: FILE,
    cost: "path",
    doc: "the effect takes the whole of this folder: it is recursive on it or a parent, or takes `folder/*`",
    holds: (globs, effect, { context, globRoots }): boolean =>
      coversFolder(globs, effect, { host: context.host, globRoots }),
  }),
  how: key({
    value: "modes",
    of: [...FILE, "variable"],
    cost: "trivial",
    doc:
      "a read ends up as `print`, `copy`, `upload`, `stage` or just `load`; a write is `replace`, `append`, `edit`, `create` or `attributes`; a delete is `remove` or `move`",
    holds: (modes, { how }): boolean => typeof modes === "string" ? modes === how : modes.includes(how),
  }),
  recursive: key({
    value: "boolean",
    of: [...FILE, "run"],
    cost: "trivial",
    doc: "the effect goes into folders, or the command is a function that calls itself",
    holds: (wanted, effect): boolean => wanted === isRecursive(effect),
  }),
  exists: key({
    value: "boolean",
    of: FILE,
    cost: "disk",
    doc: "the path exists, or cannot be seen",
    holds: (wanted, { path, remote }, { context }): boolean =>
      wanted === (remote !== undefined || context.host.stat(path).kind !== "missing"),
  }),
  older: key({
    value: "boolean",
    of: FILE,
    cost: "journal",
    doc: "the path exists or cannot be seen, and none of the session's calls created it",
    holds: (wanted, effect, { context }): boolean => wanted === isOlder(effect, context.host),
  }),
  saved: key({
    value: "boolean",
    of: ["write", "delete"],
    cost: "journal",
    doc: "a copy of the file can be taken first, for `hookctl undo`. It is always so while snapshots are off",
    holds: (wanted, effect, { context: { host } }): boolean =>
      wanted === (effect.remote !== undefined || host.journal.isSaved(realPathOf(effect, host))),
  }),
  place: key({
    value: "places",
    of: FILE,
    cost: "disk",
    doc: "the path lies in the `project`, in a `temp` folder, or `outside`",
    holds: (places, effect, { context }): boolean => listOf(places).includes(placeOf(effect, context.host)!),
  }),
  hookScript: key({
    value: "boolean",
    of: ["write", "delete"],
    cost: "disk",
    doc: "the path is or holds a script that the client's settings run as a hook",
    holds: (wanted, effect, matcher): boolean => wanted === touchesHookScript(effect, matcher),
  }),
  content: key({
    value: "texts",
    of: ["write"],
    cost: "longText",
    doc:
      "the call adds text that matches, and that the file or the edit's old text did not hold. A string matches anywhere",
    holds: addsText,
  }),
  result: key({
    value: "texts",
    of: ["write", "delete"],
    cost: "disk",
    doc: "the whole file, as it would be after the call, matches. A string matches anywhere",
    holds: (patterns, effect, matcher): boolean => made().hasResult(patterns, effect, matcher),
  }),
  alters: key({
    value: "texts",
    of: ["write", "delete"],
    cost: "disk",
    doc: "the call adds, changes or removes text that matches, or replaces or deletes a file that cannot be read",
    holds: (patterns, effect, { context }): boolean => alterations().altersMatch(patterns, effect, context),
  }),
  holds: key({
    value: "texts",
    of: ["read"],
    cost: "disk",
    doc: "the first megabyte of the file that is read matches. It must lie in the project or the agent's user folder",
    holds: (patterns, effect, { context }): boolean => matchesText(patterns, contents().textRead(effect, context.host)),
  }),
  settingsOnly: key({
    value: "boolean",
    of: ["read"],
    cost: "disk",
    doc: "a search picks `NAME=value` lines by name, and none holds a secret: `grep ^PORT= .env`",
    holds: (wanted, effect, { context }): boolean => wanted === contents().picksSettings(effect, context.host),
  }),
  backup: key({
    value: "boolean",
    of: ["write"],
    cost: "disk",
    doc: "the call copies or moves a file to its own name with an ending such as `.bak`, `.orig` or the time",
    holds: (wanted, effect, { context }): boolean => wanted === contents().isBackup(effect, context),
  }),

  variable: key({
    value: "variables",
    of: ["variable"],
    cost: "text",
    doc: "the value of an environment variable with this name is used; `how` says where it ends up",
    holds: namesVariable,
  }),
  query: key({
    value: "statements",
    of: ["query"],
    cost: "text",
    doc: "a database statement matches, in upper case and with `?` for each string",
    holds: (patterns, { statement }): boolean => matchesText(patterns, statement),
  }),
  host: key({
    value: "hosts",
    of: ["fetch", "destroy"],
    cost: "text",
    doc: "a URL on this host is requested, or what is destroyed is there",
    holds: (patterns, { host }): boolean => matchesText(patterns, host),
  }),
  loopback: key({
    value: "boolean",
    of: ["fetch", "destroy"],
    cost: "trivial",
    doc: "that host is `localhost`, `127.0.0.1` or their like",
    holds: (wanted, { host }): boolean => wanted === isLoopback(host),
  }),
  destroys: key({
    value: "texts",
    of: ["destroy"],
    cost: "text",
    doc: 'a subcommand, MCP tool or request destroys something that lasts, and its words match: `"*bucket*"`, `"*"`',
    holds: (patterns, { action }): boolean => matchesText(patterns, action),
  }),
  sends: key({
    value: "texts",
    of: ["send"],
    cost: "longText",
    doc: "the text that is handed to an MCP tool matches",
    holds: (patterns, { text }): boolean => matchesText(patterns, text),
  }),
  discards: key({
    value: "discards",
    of: ["git"],
    cost: "text",
    doc: "git throws away `changes`, `untracked` files, a `stash`, a `branch` or a `worktree`",
    holds: (kinds, { discards }): boolean => listOf(kinds).includes(discards!),
  }),
  remote: key({
    value: "boolean",
    of: "effect",
    cost: "trivial",
    doc: "the effect happens on another host or in a container",
    holds: (wanted, { remote }): boolean => wanted === (remote !== undefined),
  }),
  inScript: key({
    value: "boolean",
    of: "effect",
    cost: "trivial",
    doc: "the effect was found in a script, task or alias",
    holds: (wanted, { chain }): boolean => wanted === (chain !== undefined),
  }),

  branch: key({
    value: "branches",
    of: "call",
    cost: "git",
    doc: "this branch is checked out",
    holds: (patterns, effect, matcher): boolean =>
      matcher.testGitAnswer(losses().branchAt(effect, matcher.context), (name) => matchesText(patterns, name)),
  }),
  dirty: key({
    value: "boolean",
    of: "call",
    cost: "git",
    doc: "the work tree has uncommitted changes",
    holds: (wanted, effect, matcher): boolean =>
      matcher.testGitAnswer(losses().isDirtyAt(effect, matcher.context), (isDirty) => isDirty === wanted),
  }),
  changed: key({
    value: "paths",
    of: "call",
    cost: "git",
    doc: "the agent has changed such a file in this turn, by any program, committed or not; `true` is any file",
    holds: (globs, effect, matcher): boolean => history().hasChanged(globs, effect, matcher),
  }),
  loses: key({
    value: "boolean",
    of: ["write", "delete", "git"],
    cost: "git",
    doc:
      "the effect destroys work that has no other copy. A move does so only in `.git` or outside the project, and an edit only outside it",
    holds: losesWork,
  }),
  disarms: key({
    value: "boolean",
    of: ["git", "run"],
    cost: "git",
    doc: "git takes away a rule file, the wiring or a hook's script; or the client is given settings without the gate",
    holds: disarms,
  }),

  command: key({
    value: "texts",
    of: "call",
    cost: "longText",
    doc: "the call's command line matches, as it was typed. Prefer `runs`, which holds however it is spelled",
    holds: (patterns, _, { context }): boolean => matchesText(patterns, commandOf(context.event.call)),
  }),
  tool: key({
    value: "tools",
    of: "call",
    cost: "text",
    doc: 'the tool\'s name matches: `"mcp__github__*"`',
    holds: (patterns, effect, matcher): boolean =>
      matcher.partsOf(effect).some(({ tool }) => matchesText(patterns, tool)) ||
      (matcher.context.event.aliases ?? []).some((name) => matchesText(patterns, name)),
  }),
  input: key({
    value: "fields",
    of: "call",
    cost: "longText",
    doc: "these fields of the tool's input match. A dotted path goes into objects and lists",
    holds: (fields, effect, matcher): boolean =>
      matcher.partsOf(effect).some(({ input }) => matchesFields(fields, input)),
  }),
  prompts: key({
    value: "texts",
    of: "call",
    cost: "longText",
    doc: "the tool sends an agent a text that matches: a scheduled prompt, a subagent's task, a message, or keys",
    holds: (patterns, _, { context }): boolean => promptsIn(context.event).some((text) => matchesText(patterns, text)),
  }),
  fields: key({
    value: "fields",
    of: "call",
    cost: "longText",
    doc: "these fields of the event match",
    holds: (fields, _, { context }): boolean => matchesFields(fields, context.event.fields),
  }),
};

/** Every key of the rule language. */
export const KEYS: Record<keyof Condition, Key> = {
  ...SIMPLE_KEYS,
  all: nested<Condition[]>(
    "conditions",
    "all of the inner conditions hold for that same effect",
    (conditions, effect, matcher) => conditions.every((each) => matcher.holds(each, effect)),
  ),
  any: nested<Condition[]>(
    "conditions",
    "one of the inner conditions holds",
    (conditions, effect, matcher) => conditions.some((each) => matcher.holds(each, effect)),
  ),
  not: nested<Condition>(
    "condition",
    "the inner condition does not hold for that same effect",
    (condition, effect, matcher) => matcher.fails(condition, effect),
  ),
  also: nested<Condition>(
    "condition",
    "some effect of the same call meets the inner condition",
    (condition, _, matcher) => matcher.holdsAnywhere(condition),
  ),
  earlier: nested<Condition>(
    "condition",
    "an earlier call of the session, or an earlier part of this one, met the inner condition and succeeded",
    (condition, effect, matcher) => history().wasMet({ condition }, effect, matcher),
  ),
  sinceEdit: nested<Condition>(
    "condition",
    "like `earlier`, and the agent has edited no file of the project since",
    (condition, effect, matcher) => history().wasMet({ condition, lapses: true }, effect, matcher),
  ),
};

function nested<Inner>(
  value: Key["value"],
  doc: string,
  holds: (inner: Inner, effect: Effect | undefined, matcher: Matcher) => boolean,
): Key {
  return { value, of: "call", cost: COST.nested, doc, holds: holds as Key["holds"] };
}

function isExactly(commands: Values["commands"], run: Run): boolean {
  const { words, names, remote, cwd, environment, stdin, pipedFrom, codeFrom } = run;
  const hasInput = stdin.text !== "" || Boolean(pipedFrom?.length || codeFrom?.length);
  if (remote !== undefined || !isKnown(cwd) || environment.size > 0 || hasInput) return false;
  return listOf(commands).map(wordsOf).some((wanted) =>
    wanted.length === words.length &&
    wanted.every((word, index) => word === words[index].text || (index === 0 && names.includes(word)))
  );
}

function hasArgument(patterns: Values["texts"], { operands, flags }: Run): boolean {
  return operands.some(({ text }) => matchesText(patterns, text)) ||
    flags.some(({ value }) => matchesText(patterns, value?.text));
}

function hasEnvironment(variables: Values["environment"], { environment }: Run): boolean {
  return Object.entries(variables).every(([pattern, texts]) =>
    [...environment].some(([name, { text }]) => matchesWord(pattern, name) && matchesText(texts, text))
  );
}

function losesWork(wanted: boolean, effect: Effect, matcher: Matcher): boolean {
  return testLoss(wanted, losses().lossOf(effect, matcher.context), matcher);
}

function disarms(wanted: boolean, effect: GitEffect | Run, matcher: Matcher): boolean {
  const { effects, host } = matcher.context;
  if (!host.guards || effect.remote) return !wanted;
  if (effect.kind === "run") {
    const written = (path: string): FileEffect | undefined =>
      effects.findLast((each): each is FileEffect => each.kind === "write" && each.path === path);
    return wanted === host.guards.areSkippedBy(effect, (path) => written(path)?.content?.text ?? host.readText(path));
  }
  // With paths, `git checkout`, `git restore` and `git clean` report each file as written or deleted.
  const { step, checksOut, discards, paths } = effect;
  const mayTake = step === "stash" || step === "remove" || checksOut || (discards === "changes" && !paths);
  return testLoss(wanted, mayTake ? guardLosses().lossOfGuards(effect, matcher.context) : false, matcher);
}

function testLoss(wanted: boolean, answer: Loss, matcher: Matcher): boolean {
  return matcher.testGitAnswer(answer, (loss) => {
    if (loss) matcher.lost = loss;
    return wanted === (loss !== false);
  });
}

function touchesHookScript(effect: FileEffect, matcher: Matcher): boolean {
  const { host } = matcher.context;
  if (effect.remote) return false;
  // Most writes are to one file whose name no hook mentions, and for those no hook's command is parsed.
  const names = effect.only || effect.recursive
    ? undefined
    : [effect.path, host.realPath(effect.path)].map((path) => basename(path));
  const scripts = host.guards?.scripts(names).flatMap((path) => [path, host.realPath(path)]) ?? [];
  return scripts.length > 0 && touches(scripts.map((path) => path.replace(/[*?[\]{}\\]/g, "\\$&")), effect, matcher);
}

function anyRuns(patterns: OneOrMore<string>, runs: Run[] | undefined, matcher: Matcher): boolean {
  return runs !== undefined && runs.some((run) => matchesCommand(patterns, run, matcher));
}

function touches(globs: true | OneOrMore<string>, effect: FileEffect, { context, globRoots }: Matcher): boolean {
  return globs === true || matchesPaths(globs, effect, { host: context.host, globRoots });
}

function ancestorsOf(run: Run): Run[] {
  const ancestors: Run[] = [];
  for (let { by } = run; by; { by } = by) ancestors.push(by);
  return ancestors;
}

function isOlder({ path, remote }: FileEffect, host: Host): boolean {
  return remote !== undefined ||
    (host.stat(path).kind !== "missing" && !host.journal.authorshipOf(host.realPath(path)).isNew);
}

function isRecursive(effect: FileEffect | Run): boolean {
  const only = effect.kind === "run" ? undefined : effect.only;
  return effect.recursive === true || (only !== undefined && (only.glob?.includes("**") ?? true));
}

/** A listing of the environment has a pattern for a name, so either side may be the pattern. */
function namesVariable(patterns: OneOrMore<string>, { name }: VariableEffect): boolean {
  return isKnown(name) && listOf(patterns).some((pattern) => matchesWord(pattern, name) || matchesWord(name, pattern));
}

/** The old text is looked at only once the new one has matched. */
function addsText(patterns: OneOrMore<TextPattern>, effect: FileEffect, matcher: Matcher): boolean {
  const text = effect.content?.text;
  const misses = matcher.negated ? undefined : matcher.misses;
  if (misses && effect.how !== "create" && (text === undefined || !isKnown(text))) misses.add("unknownText");
  return text !== undefined && listOf(patterns).some((pattern) => {
    if (!matchesPart(pattern, text)) return false;
    if (additions().addsMatch(pattern, effect, matcher)) return true;
    misses?.add("oldMatch");
    return false;
  });
}

/** A quick test, which keeps the reading of titles, messages and branch names off the usual path. */
function mayBeWorded(effect: Run | SendEffect): boolean {
  return effect.kind === "send" || /^(?:git|gh|glab)$/.test(effect.program);
}
