import {
  type Effect,
  type FetchEffect,
  type FileEffect,
  type GitEffect,
  type Host,
  isKnown,
  lazy,
  type QueryEffect,
  type Run,
  type VariableEffect,
} from "../../lexer/mod.ts";
import { hasFlag, matchesCommand } from "../match/commands.ts";
import type { Matcher } from "../match/matcher.ts";
import { coversFolder, matchesPaths } from "../match/paths.ts";
import { liesIn } from "../match/places.ts";
import { matchesFields, matchesText, matchesWord } from "../match/text.ts";
import { type Condition, listOf, type OneOrMore, type TextPattern } from "./rule.ts";

const losses = lazy(() => import("../loss/mod.ts"));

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
};
export const EVERY_KIND = 255;
const FILE = KIND.read | KIND.write | KIND.delete;

/** An edit that takes out more than this counts as writing all of its new text. */
const LONGEST_COMPARED = 1 << 20;

/** What a key of a condition means. */
export interface Key<Wanted> {
  /** What it speaks of: effects of these kinds, the command behind any effect, where any effect happens, or the call. */
  of: number | "command" | "origin" | "call";
  // The subject's type follows from `of`.
  holds(wanted: Wanted, subject: never, matcher: Matcher): boolean;
}

/**
 * Every key of the rule language, in the order of testing: the cheap ones first, so that files are looked at, and git is
 * asked, only when all else has matched.
 */
export const KEYS: { [Name in keyof Condition]-?: Key<NonNullable<Condition[Name]>> } = {
  how: {
    of: FILE | KIND.variable,
    holds: (modes, { how }: FileEffect) => typeof modes === "string" ? modes === how : modes.includes(how),
  },
  recursive: { of: FILE | KIND.run, holds: (wanted, effect: FileEffect | Run) => wanted === isRecursive(effect) },
  remote: { of: "origin", holds: (wanted, { remote }: Effect) => wanted === (remote !== undefined) },
  inScript: { of: "origin", holds: (wanted, { chain }: Effect) => wanted === (chain !== undefined) },

  runs: { of: "command", holds: (patterns, run: Run) => matchesCommand(patterns, run) },
  flags: { of: "command", holds: (patterns, run: Run) => hasFlag(patterns, run) },
  background: { of: "command", holds: (wanted, { background }: Run) => wanted === background },
  pipedFrom: { of: "command", holds: (patterns, { pipedFrom }: Run) => anyRuns(patterns, pipedFrom) },
  pipedTo: { of: "command", holds: (patterns, run: Run, matcher) => anyRuns(patterns, matcher.readersOf(run)) },
  codeFrom: { of: "command", holds: (patterns, { codeFrom }: Run) => anyRuns(patterns, codeFrom) },
  via: { of: "command", holds: (patterns, run: Run) => anyRuns(patterns, ancestorsOf(run)) },
  args: {
    of: "command",
    holds: (patterns, { operands, flags }: Run) =>
      operands.some(({ text }) => matchesText(patterns, text)) ||
      flags.some(({ value }) => value !== undefined && matchesText(patterns, value.text)),
  },
  env: {
    of: "command",
    holds: (variables, { environment }: Run) =>
      Object.entries(variables).every(([pattern, texts]) =>
        [...environment].some(([name, { text }]) => matchesWord(pattern, name) && matchesText(texts, text))
      ),
  },

  variable: { of: KIND.variable, holds: (patterns, { name }: VariableEffect) => namesVariable(patterns, name) },
  query: { of: KIND.query, holds: (patterns, { statement }: QueryEffect) => matchesText(patterns, statement) },
  host: { of: KIND.fetch, holds: (patterns, { host }: FetchEffect) => matchesText(patterns, host) },
  discards: { of: KIND.git, holds: (kinds, { discards }: GitEffect) => listOf(kinds).includes(discards!) },

  tool: {
    of: "call",
    holds: (patterns, _, { context: { event } }) =>
      typeof event.tool_name === "string" && matchesText(patterns, event.tool_name),
  },
  reads: { of: KIND.read, holds: touches },
  writes: { of: KIND.write | KIND.delete, holds: touches },
  deletes: { of: KIND.delete, holds: touches },
  covers: { of: FILE, holds: (globs, effect: FileEffect, { context }) => coversFolder(globs, effect, context.host) },
  content: { of: KIND.write, holds: writesText },
  input: { of: "call", holds: (fields, _, { context }) => matchesFields(fields, context.event.tool_input) },
  fields: { of: "call", holds: (fields, _, { context }) => matchesFields(fields, context.event) },

  all: {
    of: "call",
    holds: (conditions, effect: Effect, matcher) => conditions.every((each) => matcher.holds(each, effect)),
  },
  any: {
    of: "call",
    holds: (conditions, effect: Effect, matcher) => conditions.some((each) => matcher.holds(each, effect)),
  },
  not: { of: "call", holds: (condition, effect: Effect, matcher) => matcher.fails(condition, effect) },
  also: { of: "call", holds: (condition, _, matcher) => matcher.holdsAnywhere(condition) },

  exists: {
    of: FILE,
    holds: (wanted, { path, remote }: FileEffect, { context }) =>
      wanted === (remote !== undefined || context.host.stat(path).kind !== "missing"),
  },
  older: { of: FILE, holds: (wanted, effect: FileEffect, { context }) => wanted === isOlder(effect, context.host) },
  place: { of: FILE, holds: (places, effect: FileEffect, { context }) => liesIn(listOf(places), effect, context.host) },
  branch: {
    of: "call",
    holds: (patterns, effect: Effect, matcher) =>
      matcher.given(losses().branchAt(effect, matcher.context), (name) => matchesText(patterns, name)),
  },
  dirty: {
    of: "call",
    holds: (wanted, effect: Effect, matcher) =>
      matcher.given(losses().isDirtyAt(effect, matcher.context), (is) => is === wanted),
  },
  loses: {
    of: KIND.write | KIND.delete | KIND.git,
    holds: (wanted, effect: Effect, matcher) =>
      matcher.given(losses().lossOf(effect, matcher.context), (loss) => {
        if (loss) matcher.loss = loss;
        return wanted === (loss !== false);
      }),
  },
};

function anyRuns(patterns: OneOrMore<string>, runs: Run[] | undefined): boolean {
  return runs !== undefined && runs.some((run) => matchesCommand(patterns, run));
}

function touches(globs: true | OneOrMore<string>, effect: FileEffect, { context }: Matcher): boolean {
  return globs === true || matchesPaths(globs, effect, context.host);
}

function ancestorsOf(run: Run): Run[] {
  const ancestors: Run[] = [];
  for (let { by } = run; by; { by } = by) ancestors.push(by);
  return ancestors;
}

function isOlder({ path, remote }: FileEffect, host: Host): boolean {
  const { kind, born = -Infinity } = host.stat(path);
  return remote !== undefined || (kind !== "missing" && born < (host.sessionStart() ?? Infinity));
}

function isRecursive(effect: FileEffect | Run): boolean {
  const only = effect.kind === "run" ? undefined : effect.only;
  return effect.recursive === true || (only !== undefined && (only.glob?.includes("**") ?? true));
}

/** A listing of the environment has a pattern for a name, so either side may be the pattern. */
function namesVariable(patterns: OneOrMore<string>, name: string): boolean {
  return isKnown(name) && listOf(patterns).some((pattern) => matchesWord(pattern, name) || matchesWord(name, pattern));
}

/** An edit writes only the lines that it does not merely repeat. */
function writesText(patterns: OneOrMore<TextPattern>, { content, replaces }: FileEffect): boolean {
  if (!content) return false;
  const kept = replaces && replaces.length <= LONGEST_COMPARED ? new Set(replaces.split("\n")) : undefined;
  const text = kept ? content.text.split("\n").filter((line) => !kept.has(line)).join("\n") : content.text;
  return listOf(patterns).some((pattern) =>
    typeof pattern === "string" ? text.includes(pattern) : matchesText(pattern, text)
  );
}
