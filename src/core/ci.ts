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
  failures: z.array(CiFailure),
});
export type CiSignal = z.infer<typeof CiSignal>;
