import { z } from "zod";
import { Axis, AxisEvidence, AxisName } from "./axis.ts";
import { FileKind, FileStatus } from "./change.ts";
import { CiSignal } from "./ci.ts";
import { Cohort } from "./cohort.ts";
import { ContractChange } from "./contract.ts";
import { DependencyDiff } from "./dependency.ts";
import { Finding, Location } from "./finding.ts";
import { Snapshot } from "./snapshot.ts";
import { PullRef } from "./subject.ts";
import { TestRun } from "./test-run.ts";

export const Effort = z.enum(["low", "medium", "high"]);
export type Effort = z.infer<typeof Effort>;

/** `inputTokens` includes `cachedTokens`. */
export const Usage = z.object({
  requests: z.int(),
  inputTokens: z.int(),
  cachedTokens: z.int(),
  outputTokens: z.int(),
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { requests: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    requests: a.requests + b.requests,
    inputTokens: a.inputTokens + b.inputTokens,
    cachedTokens: a.cachedTokens + b.cachedTokens,
    outputTokens: a.outputTokens + b.outputTokens,
  };
}

export const ReviewedFile = z.object({
  path: z.string(),
  oldPath: z.string().optional(),
  status: FileStatus,
  kind: FileKind,
  coverage: z.enum(["read", "unread", "exempt"]),
  added: z.int(),
  deleted: z.int(),
  note: z.string().optional(),
});
export type ReviewedFile = z.infer<typeof ReviewedFile>;

/** A claim that a reader made and a later stage threw out. Kept so that the call can be checked. */
export const Discarded = z.object({
  id: z.string(),
  stage: z.enum(["anchor", "verify", "proof", "round"]),
  summary: z.string(),
  reason: z.string(),
  locations: z.array(Location),
  /** The verifier's quote, if it is really there. For the ground `old`, it is from before the change. */
  contradiction: z
    .object({
      ground: z.enum(["code", "intended", "old"]),
      path: z.string(),
      line: z.int().optional(),
      quote: z.string(),
    })
    .optional(),
});
export type Discarded = z.infer<typeof Discarded>;

/** All that a run established. This is what is stored; the verdict is derived from it on every read. */
export const ReviewRecord = z.object({
  schemaVersion: z.literal(1),
  id: z.string(),
  target: z.string(),
  effort: Effort,
  model: z.string().nullable(),
  base: z.string(),
  head: z.string(),
  pull: PullRef.optional(),
  status: z.enum(["complete", "empty", "waiting", "failed"]),
  startedAt: z.string(),
  seconds: z.number(),
  files: z.array(ReviewedFile),
  axisEvidence: z.array(AxisEvidence),
  /** The axes that settings or `--gate` chose; null for all that apply. */
  gates: z.array(AxisName).nullable(),
  findings: z.array(Finding),
  discarded: z.array(Discarded),
  audit: z.object({ rounds: z.int(), end: z.enum(["converged", "cap", "budget", "failed"]) }).optional(),
  /** What the change does, in Markdown written by the model. */
  summary: z.string().optional(),
  /** The report's section headings in the language that was asked for, by their English text. */
  headings: z.record(z.string(), z.string()).optional(),
  cohorts: z.array(Cohort),
  tests: z.array(TestRun),
  contract: z.array(ContractChange),
  snapshots: z.array(Snapshot),
  dependencies: z.array(DependencyDiff),
  ci: z.array(CiSignal),
  usage: Usage,
  notes: z.array(z.string()),
  /** Reasons why the event can be at most `comment`. */
  withheldApproval: z.array(z.string()),
  /** What went wrong, when `status` is `failed`. */
  errors: z.array(z.string()),
  tasks: z.array(z.object({ id: z.string(), role: z.string(), promptFile: z.string() })).optional(),
  /** Set once it is on its pull request. `downgrade` says why the event there is only a comment. */
  posted: z
    .object({
      url: z.string(),
      event: z.enum(["approve", "comment", "request-changes"]),
      downgrade: z.string().optional(),
    })
    .optional(),
  /** The saved Markdown report. */
  report: z.string().optional(),
});
export type ReviewRecord = z.infer<typeof ReviewRecord>;

export const Review = ReviewRecord.extend({
  verdict: z.enum(["ship", "hold", "block"]).nullable(),
  event: z.enum(["approve", "comment", "request-changes"]).nullable(),
  /** Why it is not better, each with its remedy. */
  reasons: z.array(z.string()),
  /** The findings, contract changes and snapshots that hold the verdict down. */
  heldBy: z.array(z.string()),
  axes: z.array(Axis),
});
export type Review = z.infer<typeof Review>;
