import { createTwoFilesPatch } from "npm:diff@10.0.1";
import { redacted } from "../../rules/mod.ts";
import { styled, unbroken } from "./terminal.ts";

/** Past this many changed lines, working out a diff would take seconds. */
const MOST_EDITS = 5000;

/** A coloured unified diff. Secrets are hidden in the whole texts, since a hunk may hold too little of one to tell. */
export function diffText(name: string, before: string, after: string): string {
  const [old, now] = [before, after].map((text) => redacted(text).replace(/\r\n?/g, "\n"));
  if (old === now) return `${name} ${before === after ? "keeps its content" : "differs only in secrets or line ends"}`;
  const patch = createTwoFilesPatch(name, name, old, now, undefined, undefined, {
    context: 2,
    maxEditLength: MOST_EDITS,
  });
  if (patch === undefined) return `${name}: too many lines differ to be shown`;
  const lines = patch.slice(patch.indexOf("--- ")).trimEnd().split("\n")
    .map((line) => /^[+-]/.test(line) ? styled(line[0] === "+" ? "green" : "red", line) : line);
  return unbroken(lines.join("\n"));
}
