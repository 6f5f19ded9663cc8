import { z } from "zod";

export const DEFAULT_IMPACT_DEPTH = 2;
export const MAX_IMPACT_DEPTH = 6;

/** Who depends on a file or a cohort. Depth 0 is the thing itself; an edge points from the user to what it uses. */
export const Impact = z.object({
  /** False when the graph does not cover it: an empty answer then says nothing. */
  indexed: z.boolean(),
  nodes: z.array(
    z.object({ id: z.string(), name: z.string(), kind: z.string(), path: z.string(), line: z.int(), depth: z.int() }),
  ),
  edges: z.array(
    z.object({
      source: z.string(),
      target: z.string(),
      kind: z.string(),
      certainty: z.enum(["resolved", "guessed"]),
      /** Of the first such use, in the source's file. */
      line: z.int(),
    }),
  ),
});
export type Impact = z.infer<typeof Impact>;
