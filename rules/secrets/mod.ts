import { hasPassword } from "./passwords.ts";
import { hasToken } from "./tokens.ts";

export { redacted } from "./redacted.ts";
export { hasToken };

/** Whether the text holds a token, a private key or a password in plaintext. Placeholders and references are none. */
export function hasSecret(text: string): boolean {
  return hasToken(text) || hasPassword(text);
}
