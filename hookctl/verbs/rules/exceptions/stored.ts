import { claude, type RuleFileEntry, trustedIn, type Workspace } from "../../../../gate/mod.ts";
import { basename, shortPath } from "../../../../lexer/mod.ts";
import { type Condition, type Example, type Exception, privilegesOf, validate } from "../../../../rules/mod.ts";
import { Refusal } from "../../../cli/verb.ts";
import { formatted } from "../../../edits/formatted.ts";
import { withAppended, withProperty, withRemoved } from "../../../edits/jsonc-edits.ts";
import { saveRuleFile, textToEdit } from "../../../edits/rule-files.ts";

/** A file of their own lets a rule have both exceptions and an override such as "ask". */
export const EXCEPTIONS_FILE = "exceptions";

export function isExceptionsFile(path: string): boolean {
  return basename(path).replace(/(?:\.local)?\.jsonc$/, "") === EXCEPTIONS_FILE;
}

export interface Addition {
  id: string;
  conditions: Condition[];
  example?: Example;
}

/** Adds to the exceptions that the file has for each rule. */
export async function saveExceptions(additions: Addition[], file: RuleFileEntry, workspace: Workspace): Promise<void> {
  let text = textToEdit(file, workspace);
  for (const addition of additions) {
    const { id } = addition;
    const old = validate(text, claude).content.overrides?.[id];
    const name = shortPath(file.path, workspace);
    if (typeof old === "string") throw new Refusal(`${name} sets "${id}" to "${old}". Take that out first.`, 1);
    // Saving trusts the rule's whole override, and this part of it may have come with the clone.
    const [privilege] = privilegesOf({ overrides: old && { [id]: old } });
    if (privilege && file.layer === "project" && !trustedIn(file.path, workspace).includes(privilege)) {
      throw new Refusal(
        `${name} has an exception for "${id}" that waits for \`hookctl trust\`. Trust or remove it.`,
        1,
      );
    }
    text = withAddition(text, old, addition);
  }
  const { overrides = {} } = validate(text, claude).content;
  const added = Object.fromEntries(additions.flatMap(({ id }) => overrides[id] ? [[id, overrides[id]]] : []));
  await saveRuleFile(file, text, { overrides: added }, workspace);
}

function withAddition(text: string, old: Exception | undefined, { id, conditions, example }: Addition): string {
  const path = ["overrides", id];
  if (!old) {
    old = { unless: { any: [] } };
    text = withProperty(text, path, { ...old, examples: example && { passes: [] } });
  }
  if (Object.keys(old.unless).join() !== "any") {
    text = withProperty(withRemoved(text, [...path, "unless"]), [...path, "unless"], { any: [old.unless] });
  }
  const { unless, examples } = old;
  const isAmong = (known: unknown[], value: unknown): boolean =>
    known.some((each) => JSON.stringify(each) === JSON.stringify(value));
  for (const condition of conditions.filter((each) => !isAmong([unless, ...unless.any ?? []], each))) {
    text = withAppended(text, [...path, "unless", "any"], condition, formatted);
  }
  const isNew = example && !isAmong(examples?.passes ?? [], example);
  return isNew ? withAppended(text, [...path, "examples", "passes"], example, formatted) : text;
}
