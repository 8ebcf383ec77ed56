import { exampleHost } from "./language.ts";
import { effectsOf } from "../../lexer/effects/tool-call.ts";
import { describe } from "../../rules/verdict/reason.ts";

/** The effects of a command in the examples' made-up project. */
export function effectsOfCommand(command, given) {
  const host = exampleHost(given);
  return effectsOf({ kind: "shell", command }, host.project, host);
}

/** The effects of these kinds, as phrases like "deletes build recursively". */
export function phrasesOf(command, kinds, given) {
  return effectsOfCommand(command, given).filter(({ kind }) => kinds.includes(kind)).map((effect) =>
    describe(effect, exampleHost())
  );
}
