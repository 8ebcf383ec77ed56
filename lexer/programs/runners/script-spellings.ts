import type { Spelling } from "../../effects/effect.ts";
import { entryOf } from "../lookup.ts";
import type { Program } from "../program.ts";
import { respelled } from "../spellings.ts";

/** How a package manager names scripts, besides `run NAME`. */
export interface Scripts {
  /** Subcommands that are short for `run` and their usual name, space-separated. */
  named?: string;
  /** With this, any word is a script's name, except a subcommand in the table or in this space-separated list. */
  allBut?: string;
}

/** The package manager, knowing that `run build` and `build` are one script, and that `install zod` is `add zod`. */
export function withScripts(manager: Program, { named = "", allBut }: Scripts): Program {
  const namesOf = (word: string): string[] | undefined => entryOf(manager.subcommands!, word)?.names;
  const isScript = (word: string): boolean => {
    const names = namesOf(word);
    return names
      ? ` ${named} `.includes(` ${word} `)
      : allBut !== undefined && word[0] !== "-" && !` ${allBut} `.includes(` ${word} `);
  };
  const ofScript = (command: Spelling): Spelling[] => {
    const [first, second] = command.operands.slice(0, 2).map(({ text }) => text);
    if (first === undefined) return [];
    if (isScript(first)) return [respelled(command, 1, namesOf("run")!, [first])];
    if (second === undefined) return [];
    if (first === "run") return isScript(second) ? [respelled(command, 2, namesOf(second) ?? [second])] : [];
    const add = first === "install" && namesOf("add");
    return add ? [respelled(command, 1, add)] : [];
  };
  return {
    ...manager,
    passesOn: true,
    spellings(command) {
      const [inner] = manager.spellings?.(command) ?? [];
      if (!inner) return ofScript(command);
      // What it left out, such as `workspace web`, may also stand before each spelling of the script.
      const start = command.operands.slice(0, -inner.operands.length).map(({ text }) => [text]);
      return [inner, ...ofScript(inner).flatMap((script) => [script, respelled(script, 0, ...start)])];
    },
  };
}
