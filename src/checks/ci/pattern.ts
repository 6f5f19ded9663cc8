export type Groups = Partial<Record<string, string>>;

/**
 * How one kind of failure looks in a log: a first line, and the lines under it up to the next failure.
 * Every expression is anchored, since it meets every line of a large log.
 */
export interface FailurePattern {
  /** With a `test` group it is a failing test, otherwise an error. It may give `path`, `line` and `message`. */
  start: RegExp;
  /** Absent when the first line is all there is. */
  body?: {
    end: RegExp;
    /** A stack frame, with `path` and `line` groups. */
    frame: RegExp;
    /** A line that says what went wrong, with a `message` group. */
    message?: RegExp;
  };
  /**
   * `summary`: counts only when the test has no fuller report.
   * `output`: printed for passing tests too, so it counts only when the test is reported as failing.
   * `crash`: passing tests print these too, so it counts only when the log holds nothing else.
   */
  role?: "summary" | "output" | "crash";
  /** The paths that a location may stand for, likeliest first, where the runner does not print one as it is. */
  paths?(groups: Groups): string[];
}
