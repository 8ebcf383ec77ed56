import type { PathAccess, Referents, Target } from "../intent.ts";
import { commandIn } from "./commands.ts";
import { whole } from "./lists.ts";
import { operationIn } from "./operations.ts";
import { filesIn } from "./paths.ts";
import { commandFor } from "./usual.ts";
import { accessOf, RUN, USE } from "./verbs.ts";

const PRONOUN = whole(
  "|it|which|they|them|these|those|(?:this|that|these|those|the|its) (?:generated )?(?:files?|folders?|director(?:y|ies)|contents|outputs?|artifacts)|" +
    "(?:the )?generated (?:files?|code|output)|(?:anything|files) (?:here|there|in it|inside(?: it)?)",
);

/** What one verb and its object name: files, an operation or a command. */
export function targetsOf(verb: string, object: string, referents: Referents): Target[] {
  const named = filesIn(object);
  // Not to overwrite a file leaves adding to it allowed.
  if (/^overwrite$/i.test(verb)) return [];
  const access = accessOf(verb) ?? (named ? impliedAccess(verb, named) : undefined);
  const paths = named ? [named] : PRONOUN.test(object) ? referents.paths : [];
  if (access && paths.length) return paths.map((path) => ({ kind: "path", access, path }));
  const operation = operationIn(`${verb} ${object}`.trim());
  if (operation) return [{ kind: "operation", operation }];
  const command = commandOf(verb, object, referents);
  return command ? [{ kind: "command", command }] : [];
}

/** A lock file that may not be created may not be written, and a secret that may not be pushed may not be staged. */
function impliedAccess(verb: string, path: string): PathAccess | undefined {
  if (/^(?:create|generate)$/i.test(verb) && path.includes("lock")) return "edit";
  return /^push$/i.test(verb) && path.startsWith(".env") ? "commit" : undefined;
}

function commandOf(verb: string, object: string, { command, usual }: Referents): string | undefined {
  if (USE.test(verb)) return commandIn(object, false);
  if (!RUN.test(verb)) return /^deploy$/i.test(verb) && !object ? usual.deploy : undefined;
  if (/^(?:it|this(?: command)?)?$/i.test(object)) return command;
  return commandIn(object, true) ?? commandFor(object, usual);
}
