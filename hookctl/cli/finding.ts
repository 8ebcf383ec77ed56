/** One result of `doctor`. */
export interface Finding {
  level: "PASS" | "WARN" | "FAIL";
  /** The kebab-case name of the check, for scripts. */
  check: string;
  /** What was found, in a sentence. One about a file starts with its `path:line:column:`. */
  message: string;
  /** What to do about it. Only a PASS has none. */
  fix?: string;
}
