import { remembered } from "../runtime/memoize.ts";
import { tokensOf } from "./just-expressions.ts";

const SYSTEMS = /^(?:unix|linux|macos|\w+bsd)$/;

export interface Recipe {
  /** The tokens between its name and the colon. */
  parameters: string[];
  /** The tokens after the colon. */
  dependencies: string[];
  attributes: string[];
  /** Its lines, without their indentation. */
  body: string[];
  /** The number of the body's first line. */
  line: number;
}

/** One justfile, with its expressions left as tokens. */
export interface Justfile {
  /** A name has several recipes where each is for another system. */
  recipes: Map<string, Recipe[]>;
  aliases: Map<string, string>;
  variables: Map<string, string[]>;
  exported: string[];
  settings: Map<string, string[]>;
  imports: string[];
  /** The paths that may hold each module. */
  modules: Map<string, string[]>;
}

export function parseJustfile(text: string): Justfile {
  const justfile: Justfile = {
    recipes: new Map(),
    aliases: new Map(),
    variables: new Map(),
    exported: [],
    settings: new Map(),
    imports: [],
    modules: new Map(),
  };
  const lines = text.split("\n");
  let attributes: string[] = [];
  for (let index = 0; index < lines.length;) {
    const end = endOfItem(lines, index);
    const tokens = tokensOf(lines.slice(index, end).join("\n")).filter((token) => token !== "\\");
    index = end;
    if (tokens[0] === "[") { for (const token of tokens) attributes.push(token); }
    if (tokens.length === 0 || tokens[0] === "[") continue;
    const colon = tokens.indexOf(":");
    if (colon === -1) readStatement(tokens, justfile);
    else {
      while (index < lines.length && /^(?:\s|$)/.test(lines[index])) index++;
      const body = lines.slice(end, index);
      const indentation = body.find((line) => line.trim())?.search(/\S/);
      const start = tokens[0] === "@" ? 1 : 0;
      if (!attributes.includes("windows") || attributes.some((name) => SYSTEMS.test(name))) {
        const recipes = remembered(justfile.recipes, tokens[start], (): Recipe[] => []);
        // Otherwise the later one replaces the earlier.
        if (!attributes.some((name) => SYSTEMS.test(name))) recipes.length = 0;
        recipes.push({
          parameters: tokens.slice(start + 1, colon),
          dependencies: tokens.slice(colon + 1),
          attributes,
          body: body.map((line) => line.slice(indentation)),
          line: end + 1,
        });
      }
    }
    attributes = [];
  }
  return justfile;
}

function readStatement(tokens: string[], justfile: Justfile): void {
  const [keyword, name = ""] = tokens.filter((token) => token !== "?");
  const assigns = tokens.indexOf(":=");
  const value = assigns === -1 ? ["true"] : tokens.slice(assigns + 1);
  const path = /^['"]/.test(tokens.at(-1)!) ? tokens.at(-1)!.slice(1, -1) : undefined;
  if (assigns === 1) justfile.variables.set(keyword, value);
  else if (keyword === "alias") justfile.aliases.set(name, value.join(""));
  else if (keyword === "set") justfile.settings.set(name, value);
  else if (keyword === "import" && path) justfile.imports.push(path);
  else if (keyword === "mod") {
    justfile.modules.set(name, [path ?? `${name}.just`, `${path ?? name}/mod.just`, `${path ?? name}/justfile`]);
  } else if (keyword === "export") {
    justfile.variables.set(name, value);
    justfile.exported.push(name);
  }
}

/** The line after an item, which goes on while a string or bracket is open or a line ends in a backslash. */
function endOfItem(lines: string[], start: number): number {
  let quote = "";
  let depth = 0;
  for (let index = start; index < lines.length; index++) {
    const line = lines[index];
    for (let at = 0; at < line.length && (quote || line[at] !== "#"); at++) {
      const character = line[at];
      if (quote[0] === '"' && character === "\\") at++;
      else if (quote && line.startsWith(quote, at)) {
        at += quote.length - 1;
        quote = "";
      } else if (quote) continue;
      else if ("'\"`".includes(character)) {
        quote = line.startsWith(character.repeat(3), at) ? character.repeat(3) : character;
        at += quote.length - 1;
      } else depth += "([{".includes(character) ? 1 : ")]}".includes(character) ? -1 : 0;
    }
    if (!quote && depth <= 0 && !line.endsWith("\\")) return index + 1;
  }
  return lines.length;
}
