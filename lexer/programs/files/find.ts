import type { Selection } from "../../effects/effect.ts";
import { EMPTY, filledIn, UNKNOWN, type Value } from "../../effects/value.ts";
import { LimitError, LIMITS } from "../../runtime/limits.ts";
import { splitGlob, UNKNOWN_FOLDER } from "../../text/paths.ts";
import type { Invocation } from "../program.ts";
import { endingsOf } from "../shared/regex-endings.ts";

/** The paths for which an expression is true, and those for which it is false. */
type Outcome = [yes: Selection[], no: Selection[]];

/** Past this many alternatives or exclusions, an expression counts as a test whose outcome is unknown. */
const MOST_BRANCHES = 64;
const TAKES_VALUE =
  /^-(?:[acmB](?:min|time|newer)|newer\w*|size|perm|user|group|[ug]id|links|inum|i?regex|regextype|i?lname|samefile|fstype|xtype|used|mindepth|printf|fprint0?|fls)$/;
const SELECTS_ALL =
  /^-(?:depth|d|xdev|mount|follow|noleaf|daystart|true|mindepth|regextype|print0?|printf|ls|fprint0?|fls)$/;

export function listingOf(call: Invocation, roots: Value[], selections: Selection[]): Value {
  const listing = roots.flatMap((word) => {
    if (word.listing) return word.listing.map(({ root, only }) => ({ root, only: { ...only, partial: true } }));
    if (word.pattern === undefined) return selections.map((only) => ({ root: call.resolve(word), only }));
    const { root, glob } = splitGlob(call.run.cwd, word.pattern);
    return selections.flatMap((only) =>
      [glob, `${glob}/**/*`].map((glob) => ({ root, only: { ...only, glob, maxDepth: undefined } }))
    );
  });
  return { text: UNKNOWN, listing };
}

export function find(call: Invocation): void {
  const words = call.operands;
  let at = 0;
  while (/^-(?:[HLPEXdsx]+|O\d|-)$/.test(words[at]?.text ?? "")) at++;
  const roots: Value[] = [];
  while (at < words.length && !/^(?:-.|[(!]$)/.test(words[at].text)) roots.push(words[at++]);
  if (roots.length === 0) roots.push({ text: "." });
  if (words[at]?.text === "--help") return;

  const depthAt = words.findIndex(({ text }) => text === "-maxdepth");
  const depth = depthAt === -1 ? NaN : Number(words[depthAt + 1]?.text);
  const pruned: string[] = [];
  let hasAction = false;
  let nesting = 0;

  const finished = (selections: Selection[]): Selection[] =>
    selections.map((only) => {
      const skips = [...only.skips ?? [], ...pruned.filter((name) => !only.names?.includes(name))];
      return { ...only, skips: skips.length > 0 ? skips : undefined, maxDepth: depth >= 0 ? depth : undefined };
    });
  const found = (selections: Selection[]): Value[] =>
    depth === 0 ? roots : [listingOf(call, roots, finished(selections))];
  const print = (selections: Selection[]): void =>
    call.print(depth === 0 ? { text: UNKNOWN, items: roots } : found(selections)[0]);
  const next = (): string => words[at++]?.text ?? "";
  const isAt = (...texts: string[]): boolean => texts.includes(words[at]?.text);

  function alternatives(given: Selection[]): Outcome {
    if (++nesting > LIMITS.nesting) throw new LimitError("nesting", "levels of parentheses in `find`");
    let [yes, no] = sequence(given);
    while (isAt("-o", "-or", ",")) {
      const outcome = sequence(next() === "," ? given : no);
      [yes, no] = [united(yes, outcome[0]), outcome[1]];
    }
    nesting--;
    return [yes, no];
  }

  function sequence(yes: Selection[]): Outcome {
    let no: Selection[] = [];
    while (at < words.length && !isAt("-o", "-or", ",", ")")) {
      let isNegated = false;
      for (; isAt("!", "-not", "-a", "-and"); at++) isNegated = isNegated !== isAt("!", "-not");
      const outcome = primary(yes);
      if (isNegated) outcome.reverse();
      [yes, no] = [outcome[0], united(no, outcome[1])];
    }
    return [yes, no];
  }

  function primary(given: Selection[]): Outcome {
    const test = next();
    const having = (more: Selection): Selection[] => given.map((only) => ({ ...only, ...more }));
    if (test === "(") {
      const outcome = alternatives(given);
      at++;
      return outcome;
    }
    if (/^-i?(?:name|path|wholename)$/.test(test)) {
      const text = next();
      const pattern = /^-i?name/.test(test) || text[0] === "*" ? text : call.resolve(text);
      return named(given, test[1] === "i" ? [pattern, pattern.toLowerCase(), pattern.toUpperCase()] : [pattern]);
    }
    if (test === "-type") {
      const letter = next();
      // Links, sockets and pipes hold no content of their own.
      if (letter !== "f" && letter !== "d") return [having({ partial: true, empty: /^[lsp]$/.test(letter) }), given];
      const ofType = (type: Selection["type"]): Selection[] =>
        given.flatMap((only) => (only.type ?? type) === type ? { ...only, type } : []);
      return letter === "f" ? [ofType("file"), ofType("directory")] : [ofType("directory"), ofType("file")];
    }
    if (test === "-regex") return [having({ names: endingsOf(next()), partial: true }), having({ partial: true })];
    if (test === "-empty" || (test === "-size" && isAt("0", "0c") && next())) {
      return [having({ empty: true, partial: true }), given];
    }
    if (/^-f(?:print[0f]?|ls)$/.test(test) && words[at]) call.write(words[at]);
    if (test === "-maxdepth") at++;
    else if (test === "-prune") {
      for (const { names = [] } of given) if (pruned.length < MOST_BRANCHES) pruned.push(...names);
    } else if (test === "-delete") remove(given);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(test)) {
      exec(given, test.endsWith("dir"));
      return isAt("-exec", "-execdir", "-delete", "-print") ? [having({ partial: true }), given] : [given, []];
    } else {
      if (TAKES_VALUE.test(test)) at++;
      if (!SELECTS_ALL.test(test)) return [having({ partial: true }), having({ partial: true })];
      if (/^-print0?$/.test(test)) print(given);
      hasAction ||= /print|ls/.test(test);
    }
    return [given, []];
  }

  function remove(given: Selection[]): void {
    hasAction = true;
    // It deletes a folder only once that is empty.
    const selections = finished(given).map((only) => only.type === "directory" ? { ...only, empty: true } : only);
    for (const root of roots) {
      if (root.pattern || root.listing) call.remove(listingOf(call, [root], selections));
      else if (depth === 0 || call.host.stat(call.resolve(root)).kind === "file") call.remove(root);
      else for (const only of selections) call.remove(root, { only });
    }
  }

  function exec(given: Selection[], isInFolder: boolean): void {
    hasAction = true;
    const start = at;
    while (at < words.length && !isAt(";") && !(isAt("+") && words[at - 1].text === "{}")) at++;
    const command = words.slice(start, at++);
    for (const paths of found(given)) {
      const cwd = isInFolder && depth !== 0 ? UNKNOWN_FOLDER : undefined;
      call.exec(command.map((word) => filledIn(word, "{}", paths)), { cwd, stdin: EMPTY });
    }
  }

  const [selections] = alternatives([{}]);
  if (!hasAction) print(selections);
}

function named(given: Selection[], patterns: string[]): Outcome {
  return [
    // Given both `-name` and `-path`, keep `-name`, which says more.
    given.map((only) =>
      only.names
        ? { ...only, names: patterns[0].includes("/") ? only.names : patterns, partial: true }
        : { ...only, names: patterns }
    ),
    given.map(({ skips = [], ...only }) =>
      skips.length < MOST_BRANCHES ? { ...only, skips: [...skips, ...patterns] } : { ...only, skips, partial: true }
    ),
  ];
}

function united(some: Selection[], others: Selection[]): Selection[] {
  return some.length + others.length > MOST_BRANCHES ? [{ partial: true }] : [...some, ...others];
}
