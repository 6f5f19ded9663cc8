import type { Run } from "../run.ts";

/**
 * Everything that asks a model, by name. `onus answer` runs a job again, on its journal, to get at a waiting task's
 * checks and tools. So up to its last question a job may only read, or record what it does as a journal step.
 */
export const JOBS: Record<string, (run: Run) => Promise<unknown>> = {
  review: async (run) =>
    (await import("../pipeline.ts")).pipeline(run, (await import("../record.ts")).blankRecord(run)),
  fix: async (run) => (await import("../fix/propose.ts")).replayFixers(run),
  round: async (run) => (await import("../round/check-claims.ts")).checkClaims(run),
  bare: async (run) => (await import("../eval/bare.ts")).bareReview(run),
  judge: async (run) => (await import("../eval/judge.ts")).replayJudge(run),
};
