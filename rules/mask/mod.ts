import { dirname, type Host, resolveToolPath } from "../../lexer/mod.ts";
import type { HookEvent } from "../language/events.ts";
import { listOf, type Masked, type Rule } from "../language/rule.ts";
import { privateKeysIn } from "../secrets/private-keys.ts";
import { tokensIn } from "../secrets/tokens.ts";
import type { Found } from "../secrets/values.ts";
import { envValuesIn } from "./env-values.ts";

const FINDERS: Record<Masked, (text: string, event: HookEvent, host: Host) => Found[]> = {
  token: tokensIn,
  "private-key": privateKeysIn,
  "env-value": (text, { call, cwd }, host) => {
    const paths = call?.kind === "files"
      ? call.operations.map(({ path }) => resolveToolPath(cwd, path, host.home))
      : [];
    return envValuesIn(text, [cwd, ...paths.map((path) => dirname(path))], host);
  },
};

/** What a `mask` rule would hide, by its places in the text of the output. */
export function secretsInOutput({ mask }: Rule, event: HookEvent, host: Host): Found[] {
  const text = event.output?.text ?? "";
  return text.trim() === "" ? [] : listOf(mask).flatMap((kind) => FINDERS[kind](text, event, host));
}
