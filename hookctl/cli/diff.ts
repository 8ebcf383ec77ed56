import { createTwoFilesPatch } from "npm:diff@10.0.1";
import { redacted } from "../../rules/mod.ts";
import { styled } from "./terminal.ts";

/** Past this many changed lines, working out a diff would take seconds. */
const MOST_EDITS = 5000;

/** A coloured unified diff, without secrets. */
export function diffText(name: string, before: string, after: string): string {
  const patch = createTwoFilesPatch(name, name, before, after, undefined, undefined, {
    context: 2,
    maxEditLength: MOST_EDITS,
  });
  if (patch === undefined) return `${name}: too many lines differ to be shown`;
  return redacted(patch.slice(patch.indexOf("--- "))).trimEnd().split("\n")
    .map((line) => /^[+-]/.test(line) ? styled(line[0] === "+" ? "green" : "red", line) : line).join("\n");
}
