import { z } from "zod";

/** What one toolchain's build and tests showed. */
export const TestRun = z.object({
  toolchain: z.string(),
  command: z.string(),
  passed: z.int(),
  skipped: z.int(),
  failures: z.array(
    z.object({ test: z.string(), path: z.string().optional(), cause: z.enum(["new", "old", "flaky", "unknown"]) }),
  ),
});
export type TestRun = z.infer<typeof TestRun>;
