import type { Verb } from "../cli/verb.ts";
import { allowOnce } from "./allow-once/mod.ts";
import { audit } from "./audit/mod.ts";
import { check } from "./check/mod.ts";
import { completions } from "./completions/mod.ts";
import { cookbook } from "./cookbook/mod.ts";
import { doctor } from "./doctor/mod.ts";
import { events } from "./events/mod.ts";
import { explain } from "./explain/mod.ts";
import { gate } from "./gate/mod.ts";
import { hook } from "./hook/mod.ts";
import { init } from "./init/mod.ts";
import { install } from "./install/mod.ts";
import { log } from "./log/mod.ts";
import { replay } from "./replay/mod.ts";
import { rules } from "./rules/mod.ts";
import { selftest } from "./selftest/mod.ts";
import { stats } from "./stats/mod.ts";
import { trust } from "./trust/mod.ts";
import { undo } from "./undo/mod.ts";
import { uninstall } from "./uninstall/mod.ts";

/** Every verb, in the order of the help. A file exports one verb, or a list for a group. */
export const VERBS: Verb[] = [
  install,
  uninstall,
  doctor,
  init,
  check,
  explain,
  rules,
  cookbook,
  audit,
  selftest,
  trust,
  log,
  stats,
  allowOnce,
  undo,
  replay,
  hook,
  events,
  completions,
  gate,
].flat();
