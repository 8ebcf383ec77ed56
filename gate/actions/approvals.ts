// No client tells a hook how the user answered an ask. But only a call that was approved has an event after it.
import { dirname } from "../../lexer/mod.ts";
import { addEntry, originOf } from "../store/log.ts";
import { attempt, removeOlderThan, writeAtomically } from "../system/files.ts";
import type { Call } from "./call.ts";

const KEPT_DAYS = 7;

/** Notes that the user is being asked about the call with this fingerprint. */
export function awaitApproval(fingerprint: string, { askFile }: Call): void {
  attempt(() => writeAtomically(askFile, fingerprint, 0o600));
  removeOlderThan(dirname(askFile), KEPT_DAYS);
}

/**
 * Forgets an earlier ask. In a client that gives its calls no ids, a retry that is let through would pass for a yes.
 */
export function forgetAsk({ askFile }: Call): void {
  attempt(() => Deno.removeSync(askFile));
}

/** Logs that a call which the user was asked about has run. Of two gates, the one that removes the note does so. */
export function logApproval({ askFile, event, workspace }: Call): void {
  attempt(() => {
    const call = Deno.readTextFileSync(askFile);
    Deno.removeSync(askFile);
    addEntry({ call, outcome: "approved", rules: [], ...originOf(event), subject: "", reason: "" }, workspace);
  });
}
