import { counted } from "../../../rules/mod.ts";
import { answerTo, isYes } from "../../cli/terminal.ts";
import { Refusal, type Request } from "../../cli/verb.ts";
import { recipeNamed } from "../../recipes/recipe.ts";

/** The recipes that an option names, in several uses or apart by commas. */
export function recipesIn(request: Request, option: string): string[] {
  return request.values(option).flatMap((value) => value.split(",")).map((name) => recipeNamed(name.trim()).name);
}

/** Asks which of the listed recipes to write. */
export function pick(names: string[], request: Request): string[] {
  if (request.has("yes")) return names;
  let picked: string[] = [];
  const ask = (): boolean => {
    const question = `Write ${counted(names.length, "rule file")}? [y/N, or pick: 1 3-5, or leave out: -2]`;
    picked = pickedBy(answerTo(question), names);
    return picked.length > 0;
  };
  return (request.lock ? request.lock.releasedFor(ask) : ask()) ? picked : [];
}

function pickedBy(answer: string, names: string[]): string[] {
  if (isYes(answer)) return names;
  if (/^(?:no?)?$/i.test(answer)) return [];
  const [wanted, unwanted]: string[][] = [[], []];
  for (const word of answer.split(/[\s,]+/).filter(Boolean)) {
    const choice = word.replace(/^-/, "");
    const [, first = names.indexOf(choice) + 1, last = first] = /^(\d+)(?:-(\d+))?$/.exec(choice) ?? [];
    if (+first < 1 || +last < +first || +last > names.length) {
      throw new Refusal(`"${word}" is not in the list, so nothing was written. Pick from 1 to ${names.length}.`, 1);
    }
    (word === choice ? wanted : unwanted).push(...names.slice(+first - 1, +last));
  }
  const isOnlyLeavingOut = wanted.length === 0 && unwanted.length > 0;
  return names.filter((name) => (isOnlyLeavingOut || wanted.includes(name)) && !unwanted.includes(name));
}
