import { dirname } from "../../lexer/mod.ts";

/** The result of a file operation, or nothing if it fails. */
export function attempt<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

/** Whether a file operation failed because nothing is at the path. */
export function isMissingError(error: unknown): boolean {
  return /^(?:NotFound|NotADirectory)$/.test((error as Error).name);
}

/** The first bytes of a file. */
export function readStart(path: string, length: number): Uint8Array {
  const file = Deno.openSync(path);
  try {
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, file.readSync(bytes) ?? 0);
  } finally {
    file.close();
  }
}

/** Replaces a file in one step, so that a reader or a crash never meets half of it. */
export function writeAtomically(path: string, text: string, mode: number): void {
  const draft = `${path}.${Deno.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  Deno.mkdirSync(dirname(path), { recursive: true });
  try {
    Deno.writeTextFileSync(draft, text, { mode, createNew: true });
    Deno.renameSync(draft, path);
  } catch (error) {
    attempt(() => Deno.removeSync(draft));
    throw error;
  }
}

export function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = new TextEncoder().encode(text);
  for (let written = 0; written < bytes.length;) written += stream.writeSync(bytes.subarray(written));
}

/** A short file name for a text. Not for security: whoever reads the file checks what it is for. */
export function nameFor(text: string): string {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ low, 0x5bd1e995) ^ (high >>> 15);
  }
  return `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
}
