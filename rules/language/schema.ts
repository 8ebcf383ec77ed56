import * as z from "npm:zod@4.6.7/mini";
import english from "npm:zod@4.6.7/v4/locales/en.js";
import { EVENTS } from "./events.ts";
import type { Condition, RuleFile } from "./rule.ts";

export type Issue = z.core.$ZodIssue;

function key<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  return z.optional(schema).check(z.describe(description));
}

function oneOrMore<Schema extends z.ZodMiniType>(schema: Schema): z.ZodMiniUnion<[Schema, z.ZodMiniArray<Schema>]> {
  return z.union([schema, z.array(schema).check(z.minLength(1))]);
}

const text = z.string().check(z.minLength(1));
const texts = oneOrMore(text);
const textPattern = z.union([
  z.string(),
  z.strictObject({ contains: text }),
  z.strictObject({ regex: text }),
  z.strictObject({ secret: z.literal([true, "token"]) }),
]);
const patterns = oneOrMore(textPattern);
const fieldPatterns = z.record(text, oneOrMore(z.union([textPattern, z.boolean(), z.number()])));
const paths = z.union([z.literal(true), texts]);
const modes = [
  "load",
  "print",
  "copy",
  "upload",
  "stage",
  "replace",
  "append",
  "edit",
  "create",
  "attributes",
  "remove",
  "move",
] as const;

const inner: z.ZodMiniType<Condition> = z.lazy(() => condition);
const conditions = z.array(inner).check(z.minLength(1));

const condition = z.strictObject({
  runs: key(texts, "A program, its leading operands, and flags in any order: `git push --force`."),
  flags: key(texts, "The command has one of these flags."),
  args: key(patterns, "One of the command's operands or flag values matches."),
  env: key(z.record(text, patterns), "The call sets these variables for the command."),
  pipedFrom: key(texts, "The command reads the output of such a command."),
  pipedTo: key(texts, "Such a command reads the command's output."),
  codeFrom: key(texts, "The command runs the output of such a command as code."),
  via: key(texts, "Such a wrapper, shell or task runner leads to the command."),
  background: key(z.boolean(), "The command runs in the background."),
  reads: key(paths, "A glob from the project root, `~/` or `/`; `true` is any path."),
  writes: key(paths, "A glob from the project root, `~/` or `/`. Deleting and moving count."),
  deletes: key(paths, "A glob from the project root, `~/` or `/`. Moving away counts."),
  covers: key(texts, "The effect reaches the whole of one of these folders."),
  how: key(oneOrMore(z.enum(modes)), "Where a read ends up, or the manner of a write or delete."),
  recursive: key(z.boolean(), "The effect goes into folders, or the command is a function that calls itself."),
  place: key(oneOrMore(z.enum(["project", "temp", "outside"])), "Where the path lies."),
  exists: key(z.boolean(), "The path exists."),
  older: key(z.boolean(), "The path exists, and was there before the agent's session."),
  content: key(patterns, "The written text. A string matches anywhere in it."),
  variable: key(texts, "The name of an environment variable whose value is used."),
  query: key(patterns, "A database statement, in upper case, with `?` for each string."),
  host: key(patterns, "The host of a requested URL."),
  discards: key(oneOrMore(z.enum(["changes", "untracked", "stash", "branch", "worktree"])), "What git throws away."),
  loses: key(z.boolean(), "The effect destroys work that has no other copy."),
  remote: key(z.boolean(), "The effect happens on another host or in a container."),
  inScript: key(z.boolean(), "The effect was found by following a script, task or alias."),
  tool: key(patterns, "The tool's name."),
  input: key(fieldPatterns, "Fields of the tool's input, by dotted path."),
  fields: key(fieldPatterns, "Fields of the event, by dotted path."),
  branch: key(patterns, "The checked-out branch."),
  dirty: key(z.boolean(), "The work tree has uncommitted changes."),
  all: key(conditions, "All of these hold, for the same effect."),
  any: key(conditions, "One of these holds."),
  not: key(inner, "This does not hold, for the same effect."),
  also: key(inner, "Some effect of the same call meets this."),
});

const files = z.array(text);
const example = z.union([
  text,
  z.strictObject({
    command: key(text, "A shell command."),
    tool: key(text, "Another tool than Bash."),
    input: key(z.record(text, z.unknown()), "The tool's input. Paths may be relative to the project."),
    fields: key(z.record(text, z.unknown()), "Other fields of the event."),
    given: key(
      z.strictObject({
        files: key(z.record(text, z.string()), "Committed files and their text."),
        modified: key(files, "Tracked files with uncommitted changes."),
        untracked: key(files, "Untracked files from before the session."),
        ignored: key(files, "Ignored files from before the session."),
        created: key(files, "Untracked files that the session made."),
        branch: key(text, "The checked-out branch."),
        stashes: key(z.number(), "How many stashes there are."),
        unmerged: key(files, "Branches with commits that no other has."),
        aliases: key(z.record(text, text), "Git aliases."),
      }),
      "The state that the example meets.",
    ),
  }),
]);

const rule = z.strictObject({
  id: z.string().check(
    z.regex(/^[\p{L}\p{N}_][\p{L}\p{N}_.:/-]*$/u, "use letters, digits and dashes"),
    z.maxLength(100),
  ),
  on: key(
    oneOrMore(z.enum(Object.keys(EVENTS))),
    "The events. Without it: before a tool call; for `run`, after an edit.",
  ),
  when: key(inner, "When the rule fires."),
  unless: key(inner, "An exception, tried on the effect that met `when`."),
  deny: key(text, "Refuse, and tell the agent why and what to do instead."),
  ask: key(text, "Ask the user first, with this reason."),
  context: key(text, "Tell the agent this."),
  run: key(text, "Run this shell command. `{file}` stands for the edited file."),
  rewrite: key(
    z.strictObject({
      program: key(text, "Put this in place of the matched command's program."),
      prefix: key(text, "Put this in front of the matched command."),
      into: key(text, "Move the matched path into this folder of the project."),
      input: key(
        z.record(text, z.union([z.string(), z.number(), z.boolean()])),
        "Set these fields of the tool's input.",
      ),
    }),
    "Change the call before it runs.",
  ),
  timeout: key(z.number().check(z.positive(), z.maximum(3000)), "Seconds that `run` may take."),
  feedback: key(z.boolean(), "After an edit, send the output of a failed `run` to the agent."),
  shadow: key(z.boolean(), "Only log what the rule would have done."),
  examples: key(
    z.strictObject({
      stops: key(z.array(example), "Calls that the rule fires on."),
      passes: key(z.array(example), "Calls that it leaves alone."),
    }),
    "Proof for `hookctl selftest`.",
  ),
});

const override = z.union([z.enum(["off", "ask", "shadow"]), z.strictObject({ unless: inner })]);

const ruleFile: z.ZodMiniType<RuleFile> = z.strictObject({
  $schema: z.optional(z.string()),
  version: key(z.literal(1), "The format's version."),
  rules: z.optional(z.array(rule)),
  overrides: key(z.record(text, override), "Switch off, soften or scope other rules, by id."),
});

/** Everything in the value that does not fit the format. */
export function issuesIn(value: unknown): Issue[] {
  return ruleFile.safeParse(value, { error: english().localeError }).error?.issues ?? [];
}

/** The format as a JSON Schema, for editors. */
export function jsonSchema(): object {
  return { ...z.toJSONSchema(ruleFile, { target: "draft-7" }), title: "hookctl rule file", allowTrailingCommas: true };
}

/** The keys that the format allows in the object at this path. */
export function keysAt(path: PropertyKey[]): string[] {
  const last = path.findLast((step) => typeof step === "string");
  if (last === undefined) return ["rules", "overrides", "version", "$schema"];
  if (last === "rules") return Object.keys(rule.shape);
  if (last === "rewrite" || last === "examples") return Object.keys(rule.shape[last].def.innerType.shape);
  if (last === "stops" || last === "passes") return Object.keys(example.def.options[1].shape);
  if (last === "given") return Object.keys(example.def.options[1].shape.given.def.innerType.shape);
  if (path.length === 2 && path[0] === "overrides") return ["unless"];
  return /^(?:when|unless|all|any|not|also)$/.test(String(last))
    ? Object.keys(condition.shape)
    : ["contains", "regex", "secret"];
}
