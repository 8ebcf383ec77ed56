// For describing the types that a client's settings must have.
import { z } from "../../rules/mod.ts";
import type { JsonPath } from "./jsonc-edits.ts";
import type { TypeFault } from "./settings-files.ts";

export type Shape = Record<string, z.ZodMiniType>;

/** An object with these optional and required keys. Other keys are ignored. */
export function object(optional: Shape, required: Shape = {}): z.ZodMiniObject {
  return z.extend(z.partial(z.object(optional)), required);
}

export function all(schema: z.ZodMiniType, names: string): Shape {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, schema]));
}

const TYPE_NAMES: Record<string, string> = { boolean: "true or false", array: "a list", object: "an object" };

/** Completes "… must be", where the schema has no words of its own. */
function expected(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "invalid_type") return TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`;
  return `one of: ${((issue.values ?? issue.options) as string[]).join(", ")}`;
}

/** Where a value is not what the schema says, in words. */
export function faultsIn(value: Record<string, unknown>, schema: z.ZodMiniType): TypeFault[] {
  return (schema.safeParse(value, { error: expected }).error?.issues ?? []).map((issue) => {
    const path = issue.path as JsonPath;
    const parent = path.slice(0, -1);
    return path.reduce((inner, step) => Object(inner)[step], value as unknown) === undefined
      ? { path: parent, message: `${z.core.toDotPath(parent)} lacks "${path.at(-1)}".` }
      : { path, message: `${z.core.toDotPath(path)} must be ${issue.message}.` };
  });
}
