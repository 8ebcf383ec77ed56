import { transparent } from "../lookup.ts";
import type { Programs } from "../program.ts";
import { fd } from "./fd.ts";
import { find } from "./find.ts";

export const programs: Programs = transparent({
  "find|gfind": { optionsEndAt: 0, does: find },
  "fd|fdfind": { optionsEndAt: 0, does: fd },
});
