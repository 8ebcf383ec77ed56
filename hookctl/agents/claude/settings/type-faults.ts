import { isObject } from "../../../../lexer/mod.ts";
import type { JsonPath } from "../../../edits/jsonc-edits.ts";
import { HANDLER, HANDLER_TYPES, type Kind, SETTINGS, type Shape } from "./shapes.ts";

export interface TypeFault {
  path: JsonPath;
  message: string;
}

/** One malformed handler of these events makes the client drop the whole file. Elsewhere it drops only that handler. */
const STRICT_EVENTS = ["PreToolUse", "PreSkillShellCommand", "PermissionRequest"];

const KINDS: Record<Kind, [name: string, fits: (value: unknown) => boolean]> = {
  string: ["a string", (value) => typeof value === "string"],
  url: ["a URL", (value) => typeof value === "string" && URL.canParse(value)],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  number: ["a number", (value) => typeof value === "number"],
  positive: ["a number above 0", (value) => typeof value === "number" && value > 0],
  count: ["a whole number above 0", (value) => Number.isInteger(value) && value as number > 0],
  list: ["a list", Array.isArray],
  strings: ["a list of strings", (value) => Array.isArray(value) && value.every((item) => typeof item === "string")],
  object: ["an object", isObject],
  "switch or list": ["true or false", (value) => typeof value === "boolean" || typeof value === "object"],
};

/** The wrongly typed and misplaced values that cost a file its hooks. */
export function typeFaultsIn(settings: Record<string, unknown>): TypeFault[] {
  const hooks = isObject(settings.hooks) ? settings.hooks : {};
  // `attribution` may also be a switch.
  const typed = typeof settings.attribution === "boolean" ? { ...settings, attribution: undefined } : settings;
  const faults = faultsIn(typed, SETTINGS, []);
  if (Array.isArray(hooks.hooks) && hooks.hooks.length > 0) {
    faults.push({ path: ["hooks", "hooks"], message: "these handlers belong in a group under an event's name." });
  }
  return faults.concat(STRICT_EVENTS.flatMap((event) => {
    const misplaced = settings[event];
    if (Array.isArray(misplaced) && misplaced.length > 0) {
      return [{ path: [event], message: `${event} belongs inside "hooks".` }];
    }
    const groups = hooks[event] ?? [];
    return Array.isArray(groups)
      ? groups.flatMap((group, index) => faultsInGroup(group, ["hooks", event, index]))
      : faultsIn(groups, "list", ["hooks", event]);
  }));
}

function faultsInGroup(group: unknown, path: JsonPath): TypeFault[] {
  const handlers = isObject(group) && Array.isArray(group.hooks) ? group.hooks : [];
  return [
    ...faultsIn(group, { matcher: "string", "hooks!": "list" }, path),
    ...handlers.flatMap((handler, index) => {
      const needed = Object.hasOwn(HANDLER_TYPES, handler?.type) ? HANDLER_TYPES[handler.type] : {};
      return faultsIn(handler, { ...HANDLER, ...needed }, [...path, "hooks", index]);
    }),
  ];
}

function faultsIn(value: unknown, shape: Shape, path: JsonPath): TypeFault[] {
  const mustBe = (what: string): TypeFault[] => [{ path, message: `${nameOf(path)} must be ${what}.` }];
  if (typeof shape === "string") return KINDS[shape][1](value) ? [] : mustBe(KINDS[shape][0]);
  if (Array.isArray(shape)) return shape.includes(value as string) ? [] : mustBe(`one of: ${shape.join(", ")}`);
  if (!isObject(value)) return mustBe("an object");
  return Object.entries(shape).flatMap(([marked, inner]) => {
    if (marked === "*") return Object.keys(value).flatMap((key) => faultsIn(value[key], inner, [...path, key]));
    const key = marked.replace(/!$/, "");
    if (value[key] !== undefined) return faultsIn(value[key], inner, [...path, key]);
    return key === marked ? [] : [{ path, message: `${nameOf(path)} lacks "${key}".` }];
  });
}

function nameOf(path: JsonPath): string {
  return path.map((step) => typeof step === "number" ? `[${step}]` : `.${step}`).join("").slice(1);
}
