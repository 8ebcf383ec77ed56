import type { Effect, Host } from "../../lexer/mod.ts";
import type { HookEvent } from "../language/events.ts";

/** One event, with all that a condition can ask about. */
export interface MatchContext {
  event: HookEvent;
  effects: Effect[];
  host: Host;
  /** How many lost files a search goes on for, when they are wanted for a total. */
  mostCounted?: number;
}
