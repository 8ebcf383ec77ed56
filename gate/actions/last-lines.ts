import { namesSecret, printable, redacted } from "../../rules/mod.ts";
import type { Environment } from "../system/spawn.ts";

const MOST_LINES = 40;
const MOST_CHARACTERS = 4000;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;
/** A shorter value is a setting, and would be found all over ordinary text. */
const SHORTEST_SECRET = 8;

/** The end of a command's output, as plain text without secrets. They go first, since a cut one is not recognised. */
export function lastLines(output: string, env: Environment): string {
  // deno-lint-ignore no-control-regex
  let text = output.replace(/\x1b\[[\d;?]{0,32}[a-z]/gi, "").replaceAll("\r\n", "\n").replaceAll("\r", "\n");
  for (const [name, value = ""] of Object.entries(env)) {
    if ((SECRET_NAME.test(name) || namesSecret(name)) && value.length >= SHORTEST_SECRET) {
      text = text.replaceAll(value, "[redacted]");
    }
  }
  const whole = redacted(text).trimEnd();
  const end = printable(whole.split("\n").slice(-MOST_LINES).join("\n").slice(-MOST_CHARACTERS));
  return (end.length < whole.length ? "…\n" : "") + end.slice(-MOST_CHARACTERS);
}
