import { styled, table, unbroken } from "./terminal.ts";
import type { Verb } from "./verb.ts";

/** Some of the verbs, under the headings of their groups. */
export function overview(groups: Record<string, Verb[]>, verbs: Verb[]): string {
  const width = Math.max(...verbs.map(({ name }) => name.length));
  const sections = Object.entries(groups).flatMap(([heading, members]) => {
    const rows = members.filter((verb) => verbs.includes(verb))
      .map(({ name, summary }) => [styled("cyan", name.padEnd(width)), summary]);
    return rows.length > 0 ? `${styled("bold", heading)}\n${table(rows, "  ")}` : [];
  });
  return [
    `${styled("bold", "hookctl")} stops a coding agent's accidents, and enforces your project's rules.`,
    "Usage: hookctl VERB [OPTIONS]",
    ...sections,
    "`hookctl help VERB` shows a verb's options and examples.\n`hookctl --version` shows the version.",
  ].join("\n\n");
}

export function usageOf({ name, options, operands }: Verb): string {
  return ["hookctl", name, options && "[OPTIONS]", operands].filter(Boolean).join(" ");
}

/** Each option as it is typed, with its help. */
export function optionRows({ options = {} }: Verb): [string, string][] {
  return Object.entries(options).map(([name, { short, value, choices, help }]) => [
    `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`,
    choices && choices.length < 8 ? `${help}: ${choices.join(", ")}` : help,
  ]);
}

export function helpOn(verb: Verb): string {
  return [
    `${verb.summary}.`,
    `Usage: ${usageOf(verb)}`,
    verb.options && table(optionRows(verb).map(([option, help]) => [styled("cyan", option), help]), "  "),
    verb.details,
    `Examples:\n${verb.examples.map((example) => `  ${unbroken(example)}`).join("\n")}`,
  ].filter(Boolean).join("\n\n");
}
