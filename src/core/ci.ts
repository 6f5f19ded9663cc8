import { z } from "zod";

/** A failing job at the head, as a forge reports it. */
export interface FailingJob {
  name: string;
  url?: string;
  /** Null when the forge has no log to give. */
  log: string | null;
  annotations: { path: string; line: number; message: string }[];
  /** Null when the job did not run on the base. */
  failsOnBase: boolean | null;
}

export const CiFailure = z.object({
  kind: z.enum(["test", "error", "frame", "annotation"]),
  message: z.string(),
  test: z.string().optional(),
  path: z.string().optional(),
  line: z.int().optional(),
  inChange: z.boolean(),
  cohort: z.string().optional(),
});
export type CiFailure = z.infer<typeof CiFailure>;

export const CiSignal = z.object({
  job: z.string(),
  url: z.string().optional(),
  state: z.enum(["parsed", "nothing-recognised", "logs-not-available"]),
  failsOnBase: z.boolean().nullable(),
  /** Each failure is followed by its frames. Those that touch the change come first. */
  failures: z.array(CiFailure),
  /** How many more failures were found than are listed. */
  omitted: z.int().optional(),
});
export type CiSignal = z.infer<typeof CiSignal>;
