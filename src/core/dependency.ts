import { z } from "zod";

export const DependencyChange = z.object({
  name: z.string(),
  action: z.enum(["added", "removed", "upgraded", "downgraded", "modified"]),
  from: z.string().optional(),
  to: z.string().optional(),
  direct: z.boolean(),
  major: z.boolean(),
  warnings: z.array(z.string()),
});
export type DependencyChange = z.infer<typeof DependencyChange>;

export const DependencyDiff = z.object({
  path: z.string(),
  ecosystem: z.string(),
  changes: z.array(DependencyChange),
  /** Why a side could not be read; `changes` is then empty. */
  error: z.string().optional(),
});
export type DependencyDiff = z.infer<typeof DependencyDiff>;
