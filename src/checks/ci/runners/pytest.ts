import type { FailurePattern } from "../pattern.ts";

const body = {
  end: /^(={3,} |-{3,} Captured )/,
  // pytest's own form, and Python's.
  frame: /^(?:\s+File ")?(?<path>[^\s"]+\.py)(?::|", line )(?<line>\d+)(?::(?: in \S+| \w+)?$|, in )/,
  message: /^(?:E {3}\s*|(?=[\w.]+(?:Error|Exception)\b))(?<message>\S.*)/,
};

export const pytest: FailurePattern[] = [
  { start: /^_+ ERROR collecting (?<path>\S+) _+$/, body },
  { start: /^_+ (?:ERROR at \w+ of )?(?<test>[A-Za-z].*) _+$/, body },
  { start: /^(?:FAILED|ERROR) (?<path>\S+\.py)::(?<test>[^\s[]+(?:\[.*?\])?)(?: - (?<message>.*))?$/, role: "summary" },
  { start: /^Traceback \(most recent call last\):/, role: "crash", body: { ...body, end: /^$/ } },
];
