import { z } from "zod";

export const Reproduction = z.object({
  files: z.array(z.object({ path: z.string().min(1), content: z.string() })).max(8),
  command: z.string().min(1).describe("Shell command, run from the repository's root. Exits 0 when the code is right."),
  symptom: z.string().min(1).describe("Text that the output holds, word for word, only when the bug shows."),
});
export type Reproduction = z.infer<typeof Reproduction>;

/** `exitCode` is null when the command was killed at its time limit. */
export const ProofRun = z.object({
  exitCode: z.int().nullable(),
  output: z.string(),
  /** Set when it exited 0 without finding the code, as a pipe does whose first command fails. */
  neverLoaded: z.literal(true).optional(),
});
export type ProofRun = z.infer<typeof ProofRun>;

/** The head fails with the symptom, and the base passes; for new code, the head with the suggested fix does. */
export const Proof = z.object({
  reproduction: Reproduction,
  head: ProofRun,
  base: ProofRun.optional(),
  fixed: ProofRun.optional(),
});
export type Proof = z.infer<typeof Proof>;
