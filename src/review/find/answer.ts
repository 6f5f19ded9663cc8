import { z } from "zod";
import { MODEL_AXES } from "../../core/axis.ts";
import { Severity } from "../../core/finding.ts";

export const Anchor = z.object({ path: z.string(), snippet: z.string(), line: z.int().optional() });
export type Anchor = z.infer<typeof Anchor>;

export const Claim = z.object({
  title: z.string().min(1).describe("At most 60 characters"),
  summary: z.string().min(1),
  scenario: z.string().describe("Trigger, then wrong outcome"),
  severity: Severity,
  axis: z.enum(MODEL_AXES),
  locations: z.array(Anchor).min(1),
});
export type Claim = z.infer<typeof Claim>;

export const Receipt = z.object({ at: z.string(), checked: z.string().trim().min(1), quote: z.string() });
export type Receipt = z.infer<typeof Receipt>;

/** One schema for every reader, so that their requests share a prefix. */
export const FinderAnswer = z.object({ receipts: z.array(Receipt), findings: z.array(Claim).max(50) });
export type FinderAnswer = z.infer<typeof FinderAnswer>;
