import { join } from "../../lexer/mod.ts";
import { printable } from "../../rules/mod.ts";
import { Refusal } from "../cli/verb.ts";
import type { Parameter, Recipe } from "./recipe.ts";

/** The values for a recipe's parameters, by name. A parameter that is absent keeps its default. */
export type Values = Record<string, string[]>;

/** Reads `name=value` words. */
export function valuesIn(words: string[]): Values {
  const values: Values = Object.create(null);
  for (const word of words) {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    if (!name) throw new Refusal(`"${word}" is not a parameter. Write it like folder=src/generated.`);
    (values[name] ??= []).push(value);
  }
  return values;
}

/** The values, normalised. It refuses one that its parameter cannot take. */
export function checkedValues({ name: recipe, parameters }: Recipe, values: Values): Map<Parameter, string[]> {
  return new Map(
    Object.entries(values).map(([name, given]) => {
      const parameter = parameters.find((each) => each.name === name);
      if (!parameter) {
        const known = parameters.map((each) => each.name).join(", ") || "none";
        throw new Refusal(`${recipe} has no parameter "${name}". It has: ${known}.`);
      }
      if (given.length > 1 && parameter.kind !== "paths" && parameter.kind !== "names") {
        throw new Refusal(`${name} takes one value.`);
      }
      return [parameter, [...new Set(given.map((value) => checked(parameter, value.trim())))]];
    }),
  );
}

function checked({ name, kind }: Parameter, value: string): string {
  if (value === "" || /[\n\t]/.test(value) || printable(value) !== value) {
    throw new Refusal(`${name} takes one line of text, without control characters.`);
  }
  if (kind.includes("|") && !kind.split("|").includes(value)) {
    throw new Refusal(`${name} takes one of: ${kind.replaceAll("|", ", ")}.`);
  }
  if (kind === "names" && !/^(?!-)[\p{L}\p{N}_./*+@-]+$/u.test(value)) {
    throw new Refusal(`"${value}" is not a name. Give ${name}= once for each.`);
  }
  if (!kind.startsWith("path")) return value;
  const path = value.replace(/(?<=.)(?:\/\**)+$/, "");
  // To a shell, `./tool` is not `tool`.
  return (kind === "path" ? path : join(path)).replace(/^-/, "./-");
}
