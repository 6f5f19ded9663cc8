import { CircleCheck, CircleDashed, CircleMinus, CircleSlash, CircleX, TriangleAlert } from "lucide-react";
import type { AxisName } from "../../src/core/axis.ts";

export const AXIS_NAMES: Record<AxisName, string> = {
  correctness: "Correctness",
  security: "Security",
  "test-gap": "Test gap",
  build: "Build",
  "api-contract": "API contract",
  visual: "Visual",
};

export const AXIS_STATES = {
  pass: { tone: "good", icon: CircleCheck },
  warn: { tone: "warn", icon: TriangleAlert },
  fail: { tone: "bad", icon: CircleX },
  partial: { tone: "warn", icon: CircleDashed },
  unavailable: { tone: "warn", icon: CircleSlash },
  "not-applicable": { tone: "neutral", icon: CircleMinus },
} as const;
