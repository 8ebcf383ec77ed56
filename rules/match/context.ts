import type { Effect, Host } from "../../lexer/mod.ts";
import type { HookEvent } from "../language/events.ts";

/** One event, with all that a condition can ask about. */
export interface MatchContext {
  event: HookEvent;
  effects: Effect[];
  host: Host;
}
