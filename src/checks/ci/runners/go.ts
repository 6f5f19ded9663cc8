import type { FailurePattern } from "../pattern.ts";

const body = {
  end: /^\s*(FAIL\b|PASS$|ok\s|--- (PASS|SKIP)|=== PAUSE)/,
  frame: /^\s+(?<path>\S+\.go):(?<line>\d+)(?::| \+0x|$)/,
  message: /^(?:\s+\S+\.go:\d+: |\s+Error:\s+|\s+(?=(?:expected|actual) *:)|(?=panic: ))(?<message>\S.*)/,
};

export const go: FailurePattern[] = [
  { start: /^\s*--- FAIL: (?<test>\S+)/, body },
  { start: /^=== (?:RUN|CONT|NAME) +(?<test>\S+)/, role: "output", body },
  { start: /^(?:vet: )?(?<path>\S+\.go):(?<line>\d+):\d+: (?<message>.+)/ },
  { start: /^(?<message>(?:panic|fatal error): .+)/, role: "crash", body },
];
