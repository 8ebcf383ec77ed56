import { readBlock, readProgram } from "./lists.ts";
import type { Block, Parameter, Substitution, Word, WordPart } from "./nodes.ts";
import type { Scanner } from "./scanner.ts";
import { type Quoting, readEnclosed } from "./words.ts";

/** Reads what starts with `$`. For a `$` that is only text, it consumes that and gives nothing. */
export function readDollar(scanner: Scanner, quoting: Quoting): WordPart | undefined {
  const quoted = quoting === "double" || quoting === "heredoc";
  scanner.at++;
  while (scanner.eat("\\\n"));
  const name = readName(scanner, /[A-Za-z_]\w*|[\d@*#?$!-]/y);
  if (name) return { type: "parameter", quoted, name, isBare: true };
  if (scanner.eat("{")) return scanner.nested(() => readBraces(scanner, quoted, quoting !== "bare"));
  if (scanner.eat("[")) {
    const expression = scanner.nested(() => readEnclosed(scanner, "inner", "[", "]"));
    scanner.at++;
    return { type: "arithmetic", quoted, expression };
  }
  if (scanner.next === "(") {
    const expression = readArithmetic(scanner);
    if (expression) return { type: "arithmetic", quoted, expression };
    scanner.at++;
    return { type: "substitution", quoted, body: readSubstitutionBody(scanner) };
  }
  // zsh's `$=name` and its kin. Within quotes the same characters are more likely a regular expression.
  const flags = !quoted && scanner.take(/[=~^+]{1,3}(?=[A-Za-z_])/y);
  if (flags) return { type: "parameter", quoted, name: scanner.take(/\w+/y), flags, operator: "other" };
}

/** Reads a parameter's name, which a continuation may split. */
function readName(scanner: Scanner, pattern: RegExp): string {
  let name = scanner.take(pattern);
  if (!name) return name;
  scanner.count();
  if (scanner.next === "\\" && /^[A-Za-z_]/.test(name)) { while (scanner.eat("\\\n")) name += scanner.take(/\w+/y); }
  return name;
}

/** Reads `((…))`, unless the parentheses turn out to be two separate ones. */
export function readArithmetic(scanner: Scanner): Word | undefined {
  if (!scanner.sees(/\(\(/y)) return;
  return scanner.guess(() => {
    scanner.at += 2;
    const expression = scanner.nested(() => readEnclosed(scanner, "inner", "(", ")"));
    return scanner.eat("))") ? expression : undefined;
  });
}

/** Reads commands up to and including the closer, from just after the opener. */
export function readSubstitutionBody(scanner: Scanner, closer = ")"): Block {
  const { at, heredocs, inSubstitution } = scanner;
  scanner.heredocs = [];
  scanner.inSubstitution = true;
  const body = readBlock(scanner);
  if (!scanner.next) scanner.unclosed("the substitution", at - 2);
  if (!scanner.eat(closer)) scanner.unexpected(`\`${closer}\``);
  for (const unread of scanner.heredocs) heredocs.push(unread);
  scanner.heredocs = heredocs;
  scanner.inSubstitution = inSubstitution;
  return body;
}

export function readBackquotes(scanner: Scanner, quoting: Quoting): Substitution {
  const start = scanner.at++;
  for (scanner.take(/[^`\\]+/y); scanner.next !== "`"; scanner.take(/[^`\\]+/y)) {
    if (!scanner.take(/\\[^]/y)) scanner.unclosed("the backquote", start);
    scanner.count();
  }
  const inside = scanner.excerpt(start + 1, scanner.at++, quoting === "double" ? /\\([$`\\"])/g : /\\([$`\\])/g);
  const body: Block = [];
  inside.tolerate(() => readProgram(inside, body));
  return { type: "substitution", quoted: quoting === "double" || quoting === "heredoc", body };
}

/** Reads the rest of `${…}`. */
function readBraces(scanner: Scanner, quoted: boolean, withinQuotes: boolean): Parameter | Substitution {
  // bash 5.3 runs `${ command; }`.
  const body = scanner.sees(/[ \t\n|]/y) && scanner.guess(() => (scanner.at++, readSubstitutionBody(scanner, "}")));
  if (body) return { type: "substitution", quoted, body };

  const opened = scanner.at - 2;
  const opener = scanner.state.zsh && !withinQuotes ? "{" : "";
  const parameter: Parameter = { type: "parameter", quoted, name: "" };
  const zshFlags = scanner.take(/(?:\([^()}'"`$\\]{0,40}\))?[=~^+]{0,3}/y);
  if (zshFlags) parameter.flags = zshFlags;
  const prefix = scanner.take(/[#!](?=\w|[@*#?$!-]\}|\$[{(])/y);
  if (prefix) parameter.prefix = prefix as "#" | "!";
  parameter.name = readName(scanner, /[A-Za-z_]\w*|\d+|[@*#?!-]|\$(?![{(['"$])/y);
  if (parameter.name && scanner.eat("[")) {
    parameter.index = readEnclosed(scanner, withinQuotes ? "inner" : "bare", "[", "]}", opened);
    scanner.eat("]");
  }
  const known = parameter.name && !zshFlags;
  if (!known || scanner.next !== "}") {
    // After a colon, a letter is one of zsh's modifiers, though bash would take it for a variable.
    const operators = /:?[-=?+]|##?|%%?|\/[/#%]?|\^\^?|,,?|@|:(?![#|*^/&]|[aAcehlPqQrtu]\d*[:}]|g?s\W)/y;
    const operator = parameter.operator = (known && scanner.take(operators)) || "other";
    const quoting = withinQuotes && /[-=?+:o]/.test(operator) ? "inner" : "bare";
    const separator = operator === ":" ? ":" : operator[0] === "/" ? "/" : "";
    if (scanner.next !== "}" || operator !== "other") {
      parameter.argument = readEnclosed(scanner, quoting, opener, `}${separator}`, opened);
    }
    if (separator && scanner.eat(separator)) parameter.second = readEnclosed(scanner, quoting, opener, "}", opened);
  }
  scanner.at++;
  return parameter;
}
