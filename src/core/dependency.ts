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

/** `left-pad upgraded 1.0.0 → 2.0.0 (major)`. */
export function describeDependency({ name, action, from, to, direct, major, warnings }: DependencyChange): string {
  const versions = [...new Set([from, to])].filter(Boolean).join(" → ");
  const remarks = [major && "major", !direct && "transitive", ...warnings].filter(Boolean).join(", ");
  return `${name} ${action} ${versions}${remarks && ` (${remarks})`}`;
}
