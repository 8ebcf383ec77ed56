import type { Host } from "../../lexer/mod.ts";
import { envValuesIn, masksOver, namesSecret, printable, redacted, spliced } from "../../rules/mod.ts";
import type { Environment } from "../system/spawn.ts";

const FAILURE = { lines: 40, characters: 4000 };
/** The client moves a text of more than 10,000 characters to a file. */
const CONTEXT = { lines: 200, characters: 8000 };
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL/i;
/** A shorter value is a setting, and would be found all over ordinary text. */
const SHORTEST_SECRET = 8;

/** A command's output as plain text without secrets. They go before it is cut, since a cut one is not recognised. */
export function withoutSecrets(output: string, env: Environment, cwd: string, host: Host): string {
  // deno-lint-ignore no-control-regex
  let text = output.replace(/\x1b\[[\d;?]{0,32}[a-z]/gi, "").replaceAll("\r\n", "\n").replaceAll("\r", "\n");
  for (const [name, value = ""] of Object.entries(env)) {
    if ((SECRET_NAME.test(name) || namesSecret(name)) && value.length >= SHORTEST_SECRET) {
      text = text.replaceAll(value, "[redacted]");
    }
  }
  const ofEnvFiles = masksOver(text, envValuesIn(text, [cwd], host)).map((mask) => ({ ...mask, text: "[redacted]" }));
  return redacted(spliced(text, ofEnvFiles)).trimEnd();
}

/** The end of a text, where a failure shows. */
export function lastLines(whole: string): string {
  const end = printable(whole.split("\n").slice(-FAILURE.lines).join("\n").slice(-FAILURE.characters));
  return (end.length < whole.length ? "…\n" : "") + end.slice(-FAILURE.characters);
}

export function firstLines(whole: string): string {
  const start = printable(whole.slice(0, CONTEXT.characters).split("\n", CONTEXT.lines).join("\n"));
  return start.slice(0, CONTEXT.characters) + (start.length < whole.length ? "\n…" : "");
}
