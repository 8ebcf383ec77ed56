import type { Verb } from "../../cli/verb.ts";
import { hookNew } from "./new-verb.ts";
import { hookTest } from "./test-verb.ts";

export const hook: Verb[] = [hookNew, hookTest];
