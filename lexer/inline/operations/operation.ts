import type { Invocation } from "../../programs/program.ts";
import type { Interpreter } from "../interpreter.ts";
import type { InlineValue } from "../values.ts";
import { argumentOperations } from "./arguments.ts";
import { fileOperations } from "./files.ts";
import { pathOperations } from "./paths.ts";
import { processOperations } from "./processes.ts";
import { requestOperations } from "./requests.ts";
import { textOperations } from "./text.ts";

/** One call of a library's function. */
export interface CallSite {
  interpreter: Interpreter;
  /** It reports effects from the program's current folder and line. */
  call: Invocation;
  /** The arguments by position, a method's receiver first, without a function at the end. */
  args: InlineValue[];
  first: InlineValue;
  second: InlineValue;
  /** The argument that is a function. */
  callback: InlineValue;
  /** The arguments by name. */
  fields?: Map<string, InlineValue>;
  /** An argument by name, or a field of a table of options. */
  option(name: string): InlineValue | undefined;
}

/** A call of a function that neither the program nor its language's library defines. */
export interface ForeignCall {
  /** With its module, where that is known. */
  name: string;
  /** The last part of the name. */
  method: string;
  receiver: InlineValue;
  args: InlineValue[];
  fields?: Map<string, InlineValue>;
}

export type Operations = Record<string, (site: CallSite) => InlineValue | void>;
export type Operation = keyof (
  & typeof fileOperations
  & typeof pathOperations
  & typeof processOperations
  & typeof textOperations
  & typeof argumentOperations
  & typeof requestOperations
);

/** Performs an operation, such as `removeTree`. Each language maps its library's names to these. */
export function perform(operation: Operation, site: CallSite): InlineValue | void {
  const tables: Operations[] = [
    textOperations,
    pathOperations,
    fileOperations,
    processOperations,
    argumentOperations,
    requestOperations,
  ];
  return tables.find((table) => operation in table)![operation](site);
}

/** Whether an option is given, and is not written as false. */
export function isOn(option: InlineValue | undefined): boolean {
  return !!option && !/^(?:false|none|nil|null)$/i.test(option.name ?? "") && option.number !== 0 &&
    option.truth !== false;
}
