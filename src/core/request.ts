import { z } from "zod";
import { AxisName } from "./axis.ts";
import { Effort } from "./review.ts";

export const SlowCheck = z.enum(["build", "probes", "visual"]);

/** What a door asks for: the flags of `onus review`, before settings are applied. */
export const ReviewRequest = z.object({
  target: z
    .string()
    .optional()
    .describe("A PR number or URL, a file or folder, or a range A..B. Uncommitted work if absent."),
  base: z.string().optional(),
  commit: z.string().optional(),
  effort: Effort.optional(),
  model: z.string().optional(),
  baseUrl: z.string().optional(),
  host: z.string().optional(),
  issue: z.array(z.string()).optional(),
  gate: z.array(AxisName).optional(),
  language: z.string().optional(),
  comment: z.boolean().optional(),
  fix: z.boolean().optional(),
  resume: z.boolean().optional(),
  fresh: z.boolean().optional().describe("Start again, even if a run is waiting or the head is already reviewed."),
  run: z.boolean().optional().describe("False runs none of the reviewed code."),
  skip: z.array(SlowCheck).optional().describe("Checks to leave out. Their axes are unavailable."),
  trust: z.boolean().optional(),
  noModel: z.boolean().optional().describe("Run only the checks, whatever model the settings name."),
  needsVerdict: z.boolean().optional().describe("Refuse low effort, which gives no verdict."),
  timeoutMinutes: z.number().min(1).optional(),
  maxTokens: z.int().min(1).optional(),
});
export type ReviewRequest = z.infer<typeof ReviewRequest>;
