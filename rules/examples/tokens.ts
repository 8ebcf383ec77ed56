const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const LETTERS_AND_DIGITS = `${CAPITALS}abcdefghijklmnopqrstuvwxyz0189`;

/** Text that looks random and is the same every time. */
export function noise(length: number, alphabet = LETTERS_AND_DIGITS): string {
  let state = length;
  return Array.from({ length }, () => alphabet[(state = (state + 7) * 48271 % 2147483647) % alphabet.length]).join("");
}

function fence(edge: string): string {
  return `-----${edge} OPENSSH PRIVATE KEY-----`;
}

const TOKENS: Record<string, () => string> = {
  anthropic_key: () => `sk-ant-api03-${noise(93)}AA`,
  aws_key: () => `AKIA${noise(16, CAPITALS)}`,
  aws_secret: () => noise(40),
  github_token: () => `ghp_${noise(36)}`,
  google_key: () => `AIza${noise(35)}`,
  npm_token: () => `npm_${noise(36)}`,
  openai_key: () => `sk-proj-${noise(74)}`,
  password: () => `${noise(13)}7`,
  private_key: () => [fence("BEGIN"), noise(70), noise(68), fence("END")].join("\n"),
  slack_token: () => `xoxb-${noise(12, "1234567890")}-${noise(24)}`,
  stripe_key: () => `sk_live_${noise(24)}`,
};

/** Fills each `{{name}}` that stands for a secret with a made-up value of that shape, so that no file holds one. */
export function withTokens(text: string): string {
  return text.replace(/\{\{(\w+)\}\}/g, (whole, name: string) => Object.hasOwn(TOKENS, name) ? TOKENS[name]() : whole);
}
