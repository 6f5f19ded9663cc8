import { z } from "zod";

export const AxisName = z.enum(["correctness", "security", "test-gap", "build", "api-contract", "visual"]);
export type AxisName = z.infer<typeof AxisName>;

export const MODEL_AXES = ["correctness", "security", "test-gap"] as const satisfies AxisName[];
export type ModelAxis = (typeof MODEL_AXES)[number];

export const AxisState = z.enum(["pass", "warn", "fail", "partial", "unavailable", "not-applicable"]);
export type AxisState = z.infer<typeof AxisState>;

/** How far the work behind an axis got. Findings and decisions are added to this by the verdict. */
export const AxisEvidence = z.object({
  axis: AxisName,
  state: AxisState.exclude(["fail"]),
  note: z.string().optional(),
  /** What the user can do about a `partial` or `unavailable` state. */
  remedy: z.string().optional(),
  /** Reported, but gated only when the user names the axis. */
  advisory: z.boolean().optional(),
});
export type AxisEvidence = z.infer<typeof AxisEvidence>;

export const Axis = z.object({ axis: AxisName, state: AxisState, gated: z.boolean(), note: z.string().optional() });
export type Axis = z.infer<typeof Axis>;
