import type { FailurePattern } from "../pattern.ts";

/** The line that javac, Dart, mypy, GCC and Clang share. */
export const compilers: FailurePattern[] = [
  { start: /^\s*(?<path>\S+\.\w+):(?<line>\d+)(?::\d+)?: (?:fatal )?[Ee]rror: (?<message>.+)/ },
];
