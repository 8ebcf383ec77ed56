import { isKnown, MAYBE_EMPTY, UNKNOWN } from "../effects/value.ts";
import { quoted } from "../text/quoted.ts";

type Variables = (name: string) => string;

/** Brackets inside one another are evaluated to this depth. */
const DEEPEST = 8;

/** Fills in a Go template as Task uses them. Of a condition that is not known, the first branch is taken. */
export function rendered(template: string, variable: Variables): string {
  /** For each open block, whether its current branch is taken, and whether one has been. */
  const blocks: { isOn: boolean; wasOn: boolean }[] = [];
  let result = "";
  let trims = false;
  for (const [index, piece] of template.split("{{").entries()) {
    const end = index === 0 ? -2 : piece.indexOf("}}");
    if (end === -1) return result + UNKNOWN;
    if (index > 0) {
      if (piece.startsWith("- ")) result = result.trimEnd();
      trims = piece.slice(0, end).endsWith(" -");
      const action = piece.slice(piece.startsWith("- ") ? 2 : 0, trims ? end - 1 : end).trim();
      const [head, keyword] = /^(else if|if|else|end|range|with)\b/.exec(action) ?? [""];
      const value = evaluate(
        action.slice(head.length).match(/"(?:\\.|[^"\\])*"|`[^`]*`|[|()]|[^\s|()]+/g) ?? [],
        variable,
      );
      if (keyword === "end") blocks.pop();
      else if (keyword) {
        if (!keyword.startsWith("else")) blocks.push({ isOn: false, wasOn: blocks.at(-1)?.isOn === false });
        const block = blocks.at(-1) ?? { isOn: true, wasOn: false };
        block.isOn = !block.wasOn && (keyword === "else" || isTrue(value));
        block.wasOn ||= block.isOn;
      } else if (blocks.at(-1)?.isOn !== false && !action.startsWith("/*")) result += value;
    }
    const text = piece.slice(end + 2);
    if (blocks.at(-1)?.isOn !== false) result += trims ? text.trimStart() : text;
  }
  return result;
}

function isTrue(value: string): boolean {
  return value !== "" && value !== MAYBE_EMPTY && value !== "false";
}

/** Evaluates a pipeline, taking its tokens up to a closing bracket. */
function evaluate(tokens: string[], variable: Variables, depth = 0, cursor = { at: 0 }): string {
  let piped: string[] = [];
  let name: string | undefined;
  let args: string[] = [];
  for (;;) {
    const token = tokens[cursor.at++];
    if (token === undefined || token === ")" || token === "|") {
      piped = [name ? apply(name, args.concat(piped)) : args[0] ?? UNKNOWN];
      if (token !== "|") return piped[0];
      [name, args] = [undefined, []];
    } else if (token === "(") args.push(depth < DEEPEST ? evaluate(tokens, variable, depth + 1, cursor) : UNKNOWN);
    else if (/^["`]/.test(token)) args.push(token.slice(1, -1));
    else if (/^\.\w+$/.test(token)) args.push(variable(token.slice(1)));
    else if (/^(?:\d+|true|false)$/.test(token)) args.push(token);
    else if (name || args.length > 0) args.push(apply(token, []));
    else name = token;
  }
}

function apply(name: string, args: string[]): string {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  const [left, right] = [first, second].map((text) => text.replaceAll(MAYBE_EMPTY, ""));
  switch (name) {
    case "default":
      return right === "" ? first : second;
    case "eq":
    case "ne":
      if (isKnown(left + right)) return String((left === right) === (name === "eq"));
      // The system is not known, but it is not Windows.
      return left === "windows" || right === "windows" ? String(name === "ne") : UNKNOWN;
    case "not":
      return isKnown(left) ? String(!isTrue(left)) : UNKNOWN;
    case "joinPath":
      return args.join("/");
    case "shellQuote":
    case "q":
    case "quote":
    case "squote":
      return quoted(first);
    case "trim":
    case "toSlash":
    case "fromSlash":
      return first.trim();
    case "exeExt":
      return "";
  }
  return UNKNOWN;
}
