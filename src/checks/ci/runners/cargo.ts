import type { FailurePattern } from "../pattern.ts";

export const cargo: FailurePattern[] = [
  { start: /^test (?<test>.+) \.\.\. FAILED$/, role: "summary" },
  {
    start: /^---- (?<test>.+) stdout ----$/,
    role: "output",
    body: {
      end: /^(failures:|successes:|test result:)/,
      frame: /^(?:thread '.* panicked at |\s+at )(?<path>\S+\.rs):(?<line>\d+)/,
      message: /^(?!thread '|stack backtrace:|note: )(?<message>\S.*| +(?:left|right): .*)/,
    },
  },
  {
    start:
      /^error(?:\[E\d+\])?: (?!could not compile|aborting due to|(?:doc)?test failed|\d+ targets? failed)(?<message>.+)/,
    body: { end: /^(?!\s*-->)/, frame: /^\s*--> (?<path>\S+):(?<line>\d+):\d+$/ },
  },
];
