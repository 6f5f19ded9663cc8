import { z } from "zod";
import { Diagram } from "./diagram.ts";

export const ArtifactBlock = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("markdown"), text: z.string() }),
  z.object({ kind: z.literal("table"), columns: z.array(z.string()), rows: z.array(z.array(z.string())) }),
  z.object({
    kind: z.literal("code"),
    code: z.string(),
    language: z.string().optional(),
    title: z.string().optional(),
  }),
  z.object({ kind: z.literal("diagram"), diagram: Diagram }),
]);
export type ArtifactBlock = z.infer<typeof ArtifactBlock>;

export const Artifact = z.object({
  id: z.string(),
  review: z.string(),
  revision: z.int(),
  title: z.string(),
  blocks: z.array(ArtifactBlock),
  createdAt: z.string(),
});
export type Artifact = z.infer<typeof Artifact>;
