import { derived, isKnown, UNKNOWN } from "../../effects/value.ts";
import { basename, dirname, splitGlob } from "../../text/paths.ts";
import { escapeWildcards, hasWildcard } from "../../text/wildcard.ts";
import { type Datum, listOf, NOTHING } from "../datum.ts";
import type { Interpreter } from "../interpreter.ts";
import type { Site } from "./action.ts";

/** With `restarts`, an absolute piece drops those before it. */
export function joinedPath(interpreter: Interpreter, pieces: Datum[], restarts: boolean): Datum {
  if (pieces.at(-1)?.type === "entry") return { ...pieces[pieces.length - 1], type: undefined };
  const rest = pieces.slice(restarts ? Math.max(0, pieces.findLastIndex(({ text }) => text[0] === "/")) : 0);
  return rest.length === 1 ? interpreter.valueOf(rest[0]) : interpreter.join(rest.filter(({ text }) => text), "/");
}

/** Another path of the same type. */
function changed(path: Datum, text: string): Datum {
  return text === path.text ? path : { ...derived(text, path), type: path.type };
}

function expandHome({ call, first }: Site): Datum {
  return changed(first, first.text.replace(/^~(?=\/|$)/, () => call.variable("HOME").text));
}

function absolute({ call }: Site, path: Datum): Datum {
  return path.text[0] === UNKNOWN ? path : changed(path, call.resolve(path));
}

/** The paths that a pattern matches, as one element that stands for them all. */
function matches(site: Site, pattern: string, type?: Datum["type"]): Datum {
  if (!isKnown(pattern)) return NOTHING;
  const span = site.interpreter.code.span;
  if (!hasWildcard(pattern)) return listOf([{ text: pattern, span, type }]);
  const { root, glob } = splitGlob(site.call.resolve("."), pattern);
  const only = /^\*\*\/[^/]+$/.test(glob) ? { names: [glob.slice(3)] } : { glob };
  return listOf([{ text: UNKNOWN, span, type, listing: [{ root, only }] }]);
}

function matchesIn(site: Site, pattern: string): Datum {
  return matches(site, `${escapeWildcards(site.first.text)}/${pattern}`, "Path");
}

/** Some functions give these as strings, but then no method of a path is called on them. */
function place(text: string): Datum {
  return { text, type: "Path" };
}

export const pathActions = {
  path: ({ interpreter, args }: Site): Datum => ({
    ...joinedPath(interpreter, args.length ? args : [{ text: "." }], true),
    type: "Path",
  }),
  joinPath: ({ interpreter, args }: Site): Datum =>
    joinedPath(interpreter, args.filter(({ name }) => !name?.includes("::")), false),
  resolve: ({ interpreter, args }: Site): Datum => joinedPath(interpreter, args, true),
  absolute: (site: Site): Datum => ({
    ...absolute(site, joinedPath(site.interpreter, site.args, true)),
    type: site.first.type,
  }),
  expandHome,
  expandPath: (site: Site): Datum =>
    absolute(site, joinedPath(site.interpreter, [...site.args.slice(1, 2), expandHome(site)], true)),
  expandVariables: ({ interpreter, first }: Site): Datum =>
    interpreter.join(
      first.text.split(/\$\{?(\w+)\}?/).map((text, index) =>
        index % 2 ? interpreter.variable({ text }) : derived(text, first)
      ),
    ),
  parent: ({ first }: Site): Datum => changed(first, isKnown(basename(first.text)) ? dirname(first.text) : UNKNOWN),
  parents: ({ first }: Site): Datum =>
    listOf(["/..", "/../..", "/../../.."].map((up) => changed(first, first.text + up))),
  lastSegment: ({ first }: Site): Datum => derived(basename(first.text), first),
  home: ({ call }: Site): Datum => place(call.variable("HOME").text),
  folder: ({ call }: Site): Datum => place(call.resolve(".")),
  temp: ({ call }: Site): Datum => ({ text: call.host.temp[0] }),
  newTemp: ({ call, interpreter }: Site): Datum => ({ text: `${call.host.temp[0]}/tmp.XXXXXX${interpreter.deeds++}` }),
  script: ({ interpreter }: Site): Datum => interpreter.words[0],
  scriptFolder: ({ interpreter, call }: Site): Datum => ({
    text: dirname(call.resolve(interpreter.words[0].text.replace(UNKNOWN, "-"))),
  }),
  glob: (site: Site): Datum =>
    site.first.type === "Path"
      ? matchesIn(site, site.second.text)
      : site.option("root_dir") ?? site.option("cwd")
      ? NOTHING
      : matches(site, site.first.text),
  globBelow: (site: Site): Datum => matchesIn(site, `**/${site.second.text}`),
  entryNames: (site: Site): Datum => matches(site, `${escapeWildcards(site.args[0]?.text ?? ".")}/*`, "entry"),
  entries: (site: Site): Datum => matchesIn(site, "*"),
};
