import type { CiState } from "./forge.ts";

/** Logs are fetched for this many failing jobs; any others are listed without. */
export const MAX_LOGS = 20;
const MAX_LOG_LENGTH = 4 * 1024 * 1024;

export interface Job {
  name: string;
  result: "passed" | "failed" | "pending" | "skipped";
}

export function summariseJobs(jobs: readonly Job[]): CiState {
  const named = (result: Job["result"]) => jobs.filter((job) => job.result === result).map(({ name }) => name);
  const [passed, failed, pending] = [named("passed"), named("failed"), named("pending")];
  if (failed.length > 0) return { state: "failed", failed, pending };
  if (pending.length > 0) return { state: passed.length > 0 ? "running" : "pending", failed, pending };
  return { state: passed.length > 0 ? "passed" : "none", failed, pending };
}

/** Null when no job of that name ran to its end on the base. */
export function failsOnBase(name: string, baseJobs: readonly Job[]): boolean | null {
  const { state } = summariseJobs(baseJobs.filter((job) => job.name === name));
  return state === "failed" || (state === "passed" ? false : null);
}

/** The end of a log, where a job says why it failed. */
export function logTail(log: string | undefined): string | null {
  return log ? log.slice(-MAX_LOG_LENGTH) : null;
}
