import type { Scope } from "../../../gate/mod.ts";
import { isUsersFile } from "../../agents/claude/settings/read.ts";
import { Refusal, type Request, scopeOf } from "../../cli/verb.ts";

/** The scope that the options choose: the user's, without any. */
export function chosenScope(request: Request): Scope {
  const scope = scopeOf(request, "user");
  if (scope === "user" || !isUsersFile(scope, request.workspace)) return scope;
  throw new Refusal(`here the ${scope} settings are your user settings. Run it in a project, or drop --${scope}.`);
}
