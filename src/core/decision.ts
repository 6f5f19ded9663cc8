import { z } from "zod";

export const DecisionAction = z.enum(["approve", "reject", "dismiss", "reopen"]);
export type DecisionAction = z.infer<typeof DecisionAction>;

/**
 * A person's ruling on a finding, a contract change or a snapshot. The last one for an id stands.
 * Ids are made from content, so a ruling lapses by itself when its subject changes.
 */
export const Decision = z.object({
  id: z.string(),
  action: DecisionAction,
  by: z.string(),
  at: z.string(),
  reason: z.string().optional(),
});
export type Decision = z.infer<typeof Decision>;
