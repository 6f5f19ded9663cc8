import { z } from "zod";
import { Decision } from "./decision.ts";

export const Snapshot = z.object({
  /** `s-` and a fingerprint of the name and of the pixels on both sides. */
  id: z.string(),
  name: z.string(),
  renderer: z.string(),
  /** The story or use-case's source file. */
  path: z.string().optional(),
  status: z.enum(["added", "changed", "removed", "unchanged", "approved"]),
  changedPixels: z.int().optional(),
  /** PNG file names in the store's image folder. */
  images: z.object({ before: z.string().optional(), after: z.string().optional(), difference: z.string().optional() }),
  decision: Decision.optional(),
});
export type Snapshot = z.infer<typeof Snapshot>;
