import { LONGEST_NAME } from "../destroys/names.ts";
import { partsOf } from "../destroys/words.ts";
import { LimitError, LIMITS } from "../runtime/limits.ts";
import { isObject } from "../text/json.ts";

/** One value of a tool's input, at any depth. A list's members are fields of the list's name. */
export interface Field {
  /** In lower case, with `_` between its words. */
  name: string;
  value: unknown;
  /** The object that has it. */
  holder: Record<string, unknown>;
  /** The name of the field that the holder is. */
  parent: string;
  isMember?: boolean;
}

export type TextField = Field & { value: string };

/** A tool's input, whose fields are found by what their names say, since no two servers agree on them. */
export class Input {
  readonly #fields: Field[];

  constructor(input: Record<string, unknown>) {
    const fields = this.#fields = fieldsOf(input, "");
    // The list grows as it is read, so that no depth of input can overflow the stack.
    for (const field of fields) {
      const { name, value } = field;
      const inner = Array.isArray(value)
        ? value.map((member) => ({ ...field, value: member, isMember: true }))
        : isObject(value)
        ? fieldsOf(value, name)
        : [];
      for (const each of inner) fields.push(each);
      if (fields.length > LIMITS.words) throw new LimitError("words", "values in the tool's input");
    }
  }

  fields(name: RegExp): Field[] {
    return this.#fields.filter((field) => name.test(field.name));
  }

  textFields(name: RegExp): TextField[] {
    return this.fields(name).filter((field): field is TextField =>
      typeof field.value === "string" && field.value !== ""
    );
  }

  texts(name: RegExp): string[] {
    return this.textFields(name).map(({ value }) => value);
  }

  text(name: RegExp): string | undefined {
    return this.texts(name)[0];
  }

  isOn(name: RegExp): boolean {
    return this.fields(name).some(({ value }) => value === true || value === "true");
  }
}

function fieldsOf(holder: Record<string, unknown>, parent: string): Field[] {
  return Object.entries(holder).map(([key, value]) => ({
    name: partsOf(key.slice(0, LONGEST_NAME)).join("_"),
    value,
    holder,
    parent,
  }));
}
