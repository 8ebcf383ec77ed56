import { isKnown, MAYBE_EMPTY, UNKNOWN } from "../effects/value.ts";
import type { Invocation } from "../programs/program.ts";
import { LimitError, LIMITS } from "../runtime/limits.ts";
import { basename } from "../text/paths.ts";
import { hasWildcard } from "../text/wildcard.ts";

/** The text, with variables that nothing sets taken as empty. */
export function unsetAsEmpty(text: string): string {
  return text.replaceAll(MAYBE_EMPTY, "").trim();
}

export function wordsIn(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** What `%` stands for if the pattern matches the word. */
export function stemOf(pattern: string, word: string): string | undefined {
  const at = pattern.indexOf("%");
  if (at === -1) return pattern === word ? "" : undefined;
  const suffix = pattern.slice(at + 1);
  const matches = word.length >= pattern.length - 1 && word.startsWith(pattern.slice(0, at)) && word.endsWith(suffix);
  return matches ? word.slice(at, word.length - suffix.length) : undefined;
}

/** Applies one of make's text functions to its expanded arguments. */
export function applyFunction(name: string, args: string[], call: Invocation): string {
  const [first = "", second = "", third = ""] = args;
  const last = args.at(-1) ?? "";
  if ((args.length > 2 ? second : first).length * (args.length > 1 ? last.length : 0) > 4 * LIMITS.expandedLength) {
    throw new LimitError("expandedLength", "characters after expansion");
  }
  const each = (change: (word: string) => string): string =>
    wordsIn(last).map((word) => word === MAYBE_EMPTY ? word : change(word)).filter((word) => word !== "").join(" ");
  switch (name) {
    case "subst":
      return first === "" ? third : third.split(first).join(second);
    case "patsubst":
      return each((word) => {
        const stem = stemOf(first.trim(), word);
        return stem === undefined ? word : second.trim().replace("%", () => stem);
      });
    case "filter":
    case "filter-out": {
      const patterns = wordsIn(first);
      const isKept = (word: string): boolean =>
        patterns.some((pattern) => stemOf(pattern, word) !== undefined) === (name === "filter");
      return first.includes(UNKNOWN) ? UNKNOWN : each((word) => !isKnown(word) || isKept(word) ? word : "");
    }
    case "findstring":
      return second.includes(first) ? first : (first + second).includes(UNKNOWN) ? UNKNOWN : "";
    case "strip":
      return each((word) => word);
    case "sort":
      return [...new Set(wordsIn(first))].sort().join(" ");
    case "word":
      return isKnown(first + second) ? wordsIn(second)[Number(first) - 1] ?? "" : UNKNOWN;
    case "firstword":
      return wordsIn(first)[0] ?? "";
    case "lastword":
      return wordsIn(first).at(-1) ?? "";
    case "dir":
      return each((word) => word.slice(0, word.lastIndexOf("/") + 1) || (isKnown(word) ? "./" : UNKNOWN));
    case "notdir":
      return each((word) => basename(word));
    case "basename":
      return each((word) =>
        word.lastIndexOf(".") > word.lastIndexOf("/") ? word.slice(0, word.lastIndexOf(".")) : word
      );
    case "addprefix":
      return each((word) => first.trim() + word);
    case "addsuffix":
      return each((word) => word + first.trim());
    case "abspath":
    case "realpath":
      return each((word) => call.resolve(word));
    case "wildcard":
      // A glob stays one, for the shell to expand.
      return each((word) => hasWildcard(word) || mayExist(word, call) ? word : "");
    case "info":
    case "warning":
    case "error":
      return "";
  }
  return UNKNOWN;
}

function mayExist(path: string, call: Invocation): boolean {
  return !isKnown(path) || call.wasWritten(path) || call.host.stat(call.resolve(path)).kind !== "missing";
}
