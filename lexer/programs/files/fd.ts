import type { Selection } from "../../effects/effect.ts";
import { EMPTY, filledIn } from "../../effects/value.ts";
import { parseArguments } from "../arguments.ts";
import type { Invocation } from "../program.ts";
import { listingOf } from "./find.ts";

const OPTIONS = "-e|--extension= -t|--type= -d|--max-depth= -E|--exclude= -g|--glob -F|--fixed-strings " +
  "-p|--full-path -S|--size= --changed-within|--newer= --changed-before|--older= -o|--owner= --min-depth= " +
  "-j|--threads= -c|--color= --search-path= -H|--hidden -u|--unrestricted -h|--help";

export function fd(call: Invocation): void {
  const { words } = call.run;
  // All that follows `-x` belongs to the command.
  const execAt = words.findIndex(({ text }) => /^(?:-[HIu]*[xX]|--exec(?:-batch)?)$/.test(text));
  const { operands: [pattern, ...paths], flags, dryRun } = parseArguments(
    execAt === -1 ? words : words.slice(0, execAt + 1),
    { options: OPTIONS },
  );
  if (dryRun) return;
  const given = (flag: string): string[] =>
    flags.flatMap(({ names, value }) => names[0] === flag ? value?.text ?? "" : []);
  const has = (...some: string[]): boolean => some.some((flag) => given(flag).length > 0);

  const name = has("-g") ? pattern?.text ?? "*" : wildcardOf(pattern?.text ?? "");
  const extensions = given("-e").map((extension) => `*.${extension.replace(/^\./, "")}`);
  const types = given("-t").map((type) => type[0]).join("");
  const only: Selection = {
    names: has("-e") ? extensions : [name ?? "*"],
    skips: [...given("-E"), ...has("-H", "-u") ? [] : [".*"]],
    type: types === "f" ? "file" : types === "d" ? "directory" : undefined,
    empty: types.includes("e"),
    maxDepth: Number(given("-d")[0]) || undefined,
    partial: !name || types.includes("e") || (has("-e") && name !== "*") ||
      has("-p", "-S", "-o", "--changed-within", "--changed-before"),
  };
  const roots = [...paths, ...given("--search-path").map((text) => ({ text }))];
  const found = listingOf(call, roots.length > 0 ? roots : [{ text: "." }], [only]);
  if (execAt === -1) return call.print(found);

  const end = words.findIndex(({ text }, index) => index > execAt && text === ";");
  const command = words.slice(execAt + 1, end === -1 ? undefined : end);
  if (!command.some(({ text }) => /\{[/.]*\}/.test(text))) command.push(found);
  call.exec(command.map((word) => filledIn(word, "{}", found)), { stdin: EMPTY });
}

/** The wildcard pattern for a regular expression that is plain text, perhaps anchored. */
function wildcardOf(regex: string): string | undefined {
  if (/^(?:\.\*?)?$/.test(regex)) return "*";
  const text = regex.replace(/^\^|\$$/g, "").replaceAll("\\.", ".");
  if (/^[\w .-]+$/.test(text)) return `${regex[0] === "^" ? "" : "*"}${text}${regex.endsWith("$") ? "" : "*"}`;
}
