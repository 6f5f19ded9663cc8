import type { FailurePattern } from "../pattern.ts";

export const tsc: FailurePattern[] = [
  { start: /^\s*(?<path>\S+)\((?<line>\d+),\d+\): error (?<message>TS\d+: .+)/ },
  { start: /^\s*(?<path>\S+):(?<line>\d+):\d+ - error (?<message>TS\d+: .+)/ },
  { start: /^error (?<message>TS\d+: .+)/ },
];
