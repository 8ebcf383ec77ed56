import { type Condition, type Example, redacted, type Rule } from "../../../../rules/mod.ts";
import { commandIn, patternOf } from "../grammar/commands.ts";
import type { Ban, Operation, PathAccess } from "../intent.ts";
import { CODE, unseal } from "../prose/code-spans.ts";
import { type Draft, type DraftContext, idOf, listed } from "./draft.ts";
import { globsOf, permissionPathOf, sampleOf } from "./globs.ts";

/** A rule without its action. */
interface Guard extends Operation {
  unless?: Condition;
  permissions?: string[];
  /** What to do instead, for when the instruction does not say. */
  fallback?: string;
}

const NAMES_ROUTE =
  /\b(?:instead|regenerat\w+|rebuild|via|through|ask)\b|(?<!never |not |n't |or )\b(?:use|run|edit|change|update|create|open)\b/i;
const ROUTE = new RegExp(`(?<!never |not |n't )\\b(?:run(?:ning)?|use|using|with|via|by|through) (${CODE})`, "gi");

/** One draft for each kind of thing that the ban names, and nothing in the place of one that no rule can hold. */
export function draftBan(ban: Ban, passage: string, context: DraftContext): (Draft | undefined)[] {
  const commands = ban.targets.flatMap((target) => target.kind === "command" ? [target.command] : []);
  const routes = ban.instead
    ? [ban.instead]
    : Array.from(passage.matchAll(ROUTE), (match) => commandIn(match[1], true));
  const route = routes.map((each) => each && patternOf(each) && each).find((each) => each && !commands.includes(each));

  const guards: (Guard | undefined)[] = [];
  for (const access of ["edit", "delete", "read", "commit"] as const) {
    const paths = ban.targets.flatMap((target) =>
      target.kind === "path" && target.access === access ? [target.path] : []
    );
    const isGenerated = ban.byHand || /generat|\bbuil[dt]\b/i.test(unseal(passage));
    if (paths.length) guards.push(pathGuard(access, [...new Set(paths)], route, isGenerated, context));
  }
  // A rule cannot tell which folder a command is meant for.
  if (commands.length) guards.push(context.reach.isPartial ? undefined : commandGuard(commands, route, ban));
  for (const target of ban.targets) {
    if (target.kind === "operation") guards.push(context.reach.isPartial ? undefined : target.operation);
  }

  const quote = `${context.file} says: "${redacted(unseal(passage)).replace(/\s+/g, " ")}`.slice(0, 500) + '."';
  return guards.map((guard) => guard && withAction(guard, ban, quote, Boolean(route) || NAMES_ROUTE.test(passage)));
}

function withAction(guard: Guard, { action, instead }: Ban, quote: string, hasRoute: boolean): Draft {
  const { name, summary, when, unless, stops, passes, permissions = [] } = guard;
  const route = instead
    ? ` Use \`${instead}\` instead.`
    : hasRoute
    ? ""
    : ` ${guard.fallback ?? "If it is needed, leave it to the user."}`;
  const reason = action === "ask"
    ? { ask: `The user decides on ${summary}. ${quote}` }
    : { deny: `The instructions rule out ${summary}. ${quote}${route}` };
  const rule: Rule = {
    id: idOf(action === "ask" ? "ask" : "no", name),
    when,
    ...unless && { unless },
    ...reason,
    examples: { stops, passes },
  };
  return action === "ask"
    ? { rule, summary: `asks the user before ${summary}`, permissions: [] }
    : { rule, summary: `blocks ${summary}${instead ? ` in favour of \`${instead}\`` : ""}`, permissions };
}

function one<T>(values: T[]): T | T[] {
  return values.length === 1 ? values[0] : values;
}

function quoted(path: string): string {
  return path.replace(/[^\p{L}\p{M}\p{N}_./~@+,-]/gu, "\\$&");
}

function pathGuard(
  access: PathAccess,
  paths: string[],
  route: string | undefined,
  isGenerated: boolean,
  context: DraftContext,
): Guard | undefined {
  const resolved = paths.map((path) => globsOf(path, context));
  if (resolved.some((globs) => !globs.length)) return undefined;
  const globs = resolved.flat();
  const samples = globs.map(sampleOf);
  const templates = globs.some((glob) => /\.env\.?\*$/.test(glob)) ? ["!**/.env.{example,sample,template}"] : [];
  const matched = one([...globs, ...templates]);
  const calls = (command: string): string[] => samples.map((sample) => `${command} ${quoted(sample)}`);
  const native = (tool: string): string[] =>
    templates.length
      ? []
      : globs.flatMap((glob) => permissionPathOf(glob, context.reach.layer) ?? []).map((path) => `${tool}(${path})`);
  const name = `${access} ${paths[0].startsWith("{") ? "lock files" : paths[0]}`;
  const names = paths[0].startsWith("{") && paths.length === 1 ? "lock files" : listed(paths);
  const fallback = "Leave it as it is, and tell the user if it has to change.";
  switch (access) {
    case "edit": {
      const tool = route && patternOf(route);
      const write: Example = { tool: "Write", input: { file_path: samples[0], content: "x" } };
      return {
        name,
        summary: `edits to ${names}`,
        when: { writes: matched },
        // Whatever produces the files still has to write them.
        unless: tool ? { any: [{ runs: tool }, { via: tool }] } : isGenerated ? { inScript: true } : undefined,
        stops: [...samples[0].startsWith("~") ? [] : [write], ...calls("echo x >")],
        passes: [calls("cat")[0], ...tool ? [withoutPlaceholders(route)] : []],
        permissions: native("Edit"),
        fallback: isGenerated ? "Change what it is generated from, and generate it again." : fallback,
      };
    }
    case "delete":
      return {
        name,
        summary: `deleting ${names}`,
        when: { deletes: matched },
        stops: calls("rm"),
        passes: [calls("cat")[0]],
        fallback,
      };
    case "read":
      return {
        name,
        summary: `reading ${names}`,
        when: { reads: matched, how: ["print", "copy", "upload"] },
        stops: calls("cat"),
        passes: [calls("ls")[0]],
        permissions: native("Read"),
        fallback: "Ask the user for what you need from it.",
      };
    case "commit":
      return {
        name,
        summary: `staging ${names}`,
        when: { reads: matched, how: "stage" },
        stops: calls("git add"),
        passes: ["git add other-file"],
        fallback: "Stage the other files by name.",
      };
  }
}

function withoutPlaceholders(command: string): string {
  return command.replace(/<[^<>]*>/g, "example").replace(/ (?:\[[^[\]]*\]|\.\.\.|…)/g, "");
}

/** A program and at most one subcommand, where no flag, alias or runner gives it a second spelling. */
const ONE_SPELLING = /^(?!(?:npm|pnpm|yarn|bun) (?!publish$))[a-z][\w-]*(?: [a-z][\w-]*)?$/;

function commandGuard(commands: string[], route: string | undefined, ban: Ban): Guard | undefined {
  const patterns = commands.flatMap((command) => patternOf(command) ?? []);
  if (patterns.length < commands.length) return undefined;
  const tool = route && patternOf(route);
  // An alternative that is a special case of the command, or that starts it, must pass.
  const isWider = patterns.some((pattern) => `${pattern} `.startsWith(`${tool} `));
  // The project's own scripts use whole programs, and `rm -rf`, in ways that the instruction is not about.
  const isEveryday = patterns.every((pattern) => /^(?:\S+|rm .*)$/.test(pattern));
  const exceptions: Condition[] = [
    ...tool && !isWider ? [{ runs: tool }, { via: tool }] : [],
    ...ban.byHand || isEveryday ? [{ inScript: true }] : [],
  ];
  const isNarrowed = patterns.some((pattern) => tool?.startsWith(`${pattern} `));
  const stops = commands.map((command) =>
    withoutPlaceholders(command).replace(/^git (--no-\S+)$/, "git commit $1 -m fix")
  );
  return {
    name: patterns[0],
    summary: listed(commands),
    when: { runs: one(patterns) },
    unless: exceptions.length > 1 ? { any: exceptions } : exceptions[0],
    stops,
    passes: [`echo ${stops[0]}`, ...tool ? [withoutPlaceholders(route)] : []],
    permissions: isNarrowed
      ? []
      : commands.filter((command) => ONE_SPELLING.test(command)).map((command) => `Bash(${command} *)`),
  };
}
