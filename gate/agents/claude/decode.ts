import { LimitError, LIMITS } from "../../../lexer/mod.ts";
import { type HookEvent, isToolEvent } from "../../../rules/mod.ts";
import { attempt } from "../../system/files.ts";

/** The payload is not what the client sends. */
export class PayloadError extends Error {}

/** Standard input, up to the first byte past the limit. */
export function readInput(): { text: string; isCut: boolean } {
  let bytes = new Uint8Array(16 << 10);
  let length = 0;
  for (let count; length <= LIMITS.payloadBytes && (count = Deno.stdin.readSync(bytes.subarray(length))) !== null;) {
    length += count;
    if (length < bytes.length) continue;
    const larger = new Uint8Array(Math.min(length * 4, LIMITS.payloadBytes + 1));
    larger.set(bytes);
    bytes = larger;
  }
  return { text: new TextDecoder().decode(bytes.subarray(0, length)), isCut: length > LIMITS.payloadBytes };
}

/** The event that a payload names, even if the payload is broken. */
export function eventNamedIn(text: string): string | undefined {
  return /"hook_event_name"\s*:\s*"(\w+)"/.exec(text)?.[1];
}

/** Messages here quote nothing from the payload, which may hold secrets. */
export function parsePayload({ text, isCut }: { text: string; isCut: boolean }): HookEvent {
  if (isCut) throw new LimitError("payloadBytes", "bytes in the payload");
  const payload = attempt(() => JSON.parse(text));
  const isObject = (value: unknown): boolean => typeof value === "object" && value !== null && !Array.isArray(value);
  if (!isObject(payload)) throw new PayloadError(text.trim() === "" ? "it is empty" : "it is not a JSON object");
  const name = payload.hook_event_name ?? (payload.tool_name === undefined ? undefined : "PreToolUse");
  if (typeof name !== "string") throw new PayloadError("hook_event_name is missing");
  if (isToolEvent(name)) {
    if (name === "PreSkillShellCommand") payload.tool_name ??= "Bash";
    if (typeof payload.tool_name !== "string") throw new PayloadError("tool_name is missing");
    if (!isObject(payload.tool_input ??= {})) throw new PayloadError("tool_input is not an object");
  }
  const hasFolder = typeof payload.cwd === "string" && payload.cwd[0] === "/";
  const cwd = hasFolder ? payload.cwd : attempt(() => Deno.cwd()) ?? Deno.env.get("CLAUDE_PROJECT_DIR") ?? "/";
  return Object.assign(payload, { hook_event_name: name, cwd });
}
