import type { FailurePattern } from "../pattern.ts";
import { NODE_FRAME } from "./node-frame.ts";

export const node: FailurePattern[] = [
  {
    start: /^\s*(?<message>\w*Error(?: \[\w+\])?: .+)/,
    role: "crash",
    body: { end: /^Node\.js v/, frame: NODE_FRAME },
  },
];
