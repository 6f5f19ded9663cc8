import type { FailurePattern } from "../pattern.ts";
import { NODE_FRAME } from "./node-frame.ts";

const body = {
  end: /^\s*(PASS |FAIL |● Console|console\.\w+$|Test Suites:|Summary of all)/,
  frame: NODE_FRAME,
  // Anything but an excerpt of the source.
  message: /^ {4}(?<message>[^\s>].*)/,
};

export const jest: FailurePattern[] = [
  { start: /^ {2}● (?<message>Test suite failed to run)/, body },
  { start: /^ {2}● (?!Console$|Cannot log after)(?<test>.+)/, body },
];
