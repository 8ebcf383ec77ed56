import type { Verb } from "../../cli/verb.ts";
import { add, remove } from "./add.ts";
import { list, show } from "./list.ts";
import { draft } from "./new.ts";
import { disable, enable } from "./switch.ts";

export const rules: Verb[] = [list, show, draft, add, remove, disable, enable];
