import { escapeWildcards, findProgram, isKnown, type Run } from "../../lexer/mod.ts";
import { matchesCommand } from "./commands.ts";

/**
 * The pattern that a person would write for a command: its program, its task and its switches, without files and
 * values. Nothing if the program is unknown until run time.
 */
export function patternOf(run: Run): string | undefined {
  if (!isKnown(run.program)) return undefined;
  const { flags, dryRun } = run;
  const switches = flags.filter((flag) => flag === dryRun || (!flag.value && !flag.maybeValue))
    .map(({ names }) => names.at(-1)!)
    // For a program that is not known, `-abc` is listed both whole and as its letters.
    .filter((name) => /^(?:--[\w-]+|-\w)$/.test(name) || (flags.length === 1 && /^-[\w-]+$/.test(name)));
  const program = escapeWildcards(run.program).replace(/[\s|"']|^-/g, "?");
  const required = dryRun ? [dryRun.names.at(-1)!] : [];
  const [task, marks] = [taskOf(run, switches.length > 0), [...new Set([...switches, ...required])]];
  // After a script's name, a flag would be the script's.
  const flagsFirst = run.subcommands.length === 0 && findProgram(run.program).program?.optionsEndAt === 1;
  return [flagsFirst ? [...marks, ...task] : [...task, ...marks], required]
    .map((words) => [program, ...words].join(" ")).find((pattern) => matchesCommand(pattern, run));
}

/** The leading operands that say what the program is to do. */
function taskOf(run: Run, hasSwitches: boolean): string[] {
  // `yarn workspace web build` is about `build`.
  const { operands, subcommands } =
    run.spellings?.findLast(({ operands, partial }) =>
      !partial && operands[0]?.text === "run" && operands.length < run.operands.length
    ) ?? run;
  const doubtful = new Set(run.flags.map(({ maybeValue }) => maybeValue));
  const certain = operands.filter((operand) => !doubtful.has(operand)).map(({ text }) => text);
  const { program } = findProgram(run.program);
  const takesScript = program?.optionsEndAt === 1 || program?.spellings !== undefined;
  const isName = (text: string, index: number): boolean =>
    (index === 0 && takesScript ? /^[\w.:][\w.:/-]*$/ : /^[a-z][\w:-]*$/i).test(text);
  // Where a switch marks the command, as in `git push --tags`, the operands after the subcommand are left out.
  const words = certain.slice(0, Math.max(subcommands.length, hasSwitches && run.program === "git" ? 1 : 2));
  const end = words.findIndex((text, index) => !isName(text, index));
  return end === -1 ? words : words.slice(0, end);
}
