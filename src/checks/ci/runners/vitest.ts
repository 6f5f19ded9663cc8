import type { FailurePattern } from "../pattern.ts";
import { NODE_FRAME } from "./node-frame.ts";

const body = { end: /^(⎯{3}|\s*Test Files )/, frame: NODE_FRAME, message: /^(?<message>\w*(?:Error|Exception)\b.*)/ };

export const vitest: FailurePattern[] = [
  // A project's name may stand before the file.
  { start: /^\s*FAIL +(?:\S+(?: \(\w+\))? +)?(?<path>\S+\.\w+) > (?<test>.+)/, body },
  { start: /^\s*FAIL +(?:\S+(?: \(\w+\))? +)?(?<path>\S+\.\w+) \[ /, body },
  { start: /^⎯+ (?<message>Unhandled Rejection|Uncaught Exception) ⎯/, body },
];
