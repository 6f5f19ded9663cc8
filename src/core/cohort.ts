import { z } from "zod";
import { Diagram } from "./diagram.ts";

export const Cohort = z.object({
  key: z.string(),
  title: z.string(),
  /** In reading order. */
  files: z.array(z.string()),
  impact: z.number(),
  /** Why it ranks where it does. */
  reason: z.string(),
  derivation: z.enum(["graph", "path"]),
  /** Markdown. */
  summary: z.string().optional(),
  diagrams: z.array(Diagram).optional(),
});
export type Cohort = z.infer<typeof Cohort>;
