import { styled, table } from "./terminal.ts";
import type { Verb } from "./verb.ts";

export function overview(verbs: Verb[]): string {
  return [
    `${styled("bold", "hookctl")} turns the "always / never" rules of a Claude Code project into enforced hooks.`,
    "Usage: hookctl VERB [OPTIONS]",
    table(verbs.map(({ name, summary }) => [styled("cyan", name), summary]), "  "),
    "`hookctl help VERB` shows a verb's options and examples; `hookctl --version` the version.",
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
    `Examples:\n${verb.examples.map((example) => `  ${example}`).join("\n")}`,
  ].filter(Boolean).join("\n\n");
}
