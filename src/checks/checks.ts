import type { AxisName } from "../core/axis.ts";
import type { Check } from "./check.ts";

export interface CheckEntry {
  name: string;
  /** The axis that is unavailable if the check crashes or cannot run. */
  axis?: AxisName;
  /** Works from the diff alone, so it runs in light mode too. */
  light?: boolean;
  load(): Promise<Check>;
}

/** In the order that they run. */
export const CHECKS: CheckEntry[] = [
  { name: "callers", load: async () => (await import("./callers/callers.ts")).checkCallers },
  { name: "contract", axis: "api-contract", load: async () => (await import("./contract/check.ts")).checkContract },
  { name: "dependencies", load: async () => (await import("./dependencies/check.ts")).checkDependencies },
  { name: "ci", light: true, load: async () => (await import("./ci/check.ts")).checkCi },
  { name: "test-plan", load: async () => (await import("./probes/test-plan.ts")).checkTestPlan },
  { name: "build", axis: "build", load: async () => (await import("./build/build.ts")).checkBuild },
  { name: "probes", load: async () => (await import("./probes/probes.ts")).checkProbes },
  { name: "visual", axis: "visual", load: async () => (await import("./visual/check.ts")).checkVisual },
];
