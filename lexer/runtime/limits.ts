/** Bounds on the work that one call may cause. All are far above real use. */
export const LIMITS = {
  /** Bytes in one hook payload. */
  payloadBytes: 32 << 20,
  /** Characters in one shell text or one expanded value. */
  textLength: 8 << 20,
  /** Syntax nodes in one shell text, or tokens in one inline program. */
  nodes: 250_000,
  /** Levels of nested syntax, and of shells, functions, wrappers and scripts inside one another. */
  nesting: 100,
  /** Words that expansion may produce in one call. */
  words: 500_000,
  /** Characters that expansion may produce in one call. */
  expandedLength: 64 << 20,
  /** Commands resolved in one call, with loops unrolled and scripts followed. */
  commands: 50_000,
  /** Effects of one call. */
  effects: 100_000,
  /** Scripts and task files followed in one call. */
  followedFiles: 500,
  /** Bytes in one followed file. */
  followedFileBytes: 4 << 20,
  /**
   * Seconds for judging one call, should the other limits not suffice. A hook that times out may let the call through.
   */
  seconds: 6,
} as const;

/** The input is past one of the {@link LIMITS}. */
export class LimitError extends Error {
  constructor(limit: keyof typeof LIMITS, what: string) {
    super(`more than ${LIMITS[limit]} ${what}`);
  }
}

/** Refuses once the work that began at this time has taken too long. */
export function checkTime(started: number): void {
  if (Date.now() - started > LIMITS.seconds * 1000) throw new LimitError("seconds", "seconds to judge it");
}
