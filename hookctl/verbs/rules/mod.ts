import type { Verb } from "../../cli/verb.ts";
import { add } from "./add.ts";
import { disable } from "./disable.ts";
import { enable } from "./enable.ts";
import { list } from "./list.ts";
import { draft } from "./new.ts";
import { remove } from "./remove.ts";
import { show } from "./show.ts";

export const rules: Verb[] = [list, show, draft, add, remove, disable, enable];
