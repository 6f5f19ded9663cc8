import { z } from "zod";
import { Artifact } from "../core/artifact.ts";
import { Cohort } from "../core/cohort.ts";
import { Finding } from "../core/finding.ts";
import { Effort, Review, ReviewedFile, Usage } from "../core/review.ts";
import { PullRef } from "../core/subject.ts";

export const RunSummary = z.object({
  id: z.string(),
  target: z.string(),
  title: z.string(),
  series: z.string(),
  pr: z.int().optional(),
  head: z.string(),
  state: z.enum(["running", "waiting", "interrupted", "finished"]),
  startedAt: z.string(),
  effort: Effort,
  model: z.string().nullable(),
  verdict: Review.shape.verdict,
  openFindings: z.int(),
});
export type RunSummary = z.infer<typeof RunSummary>;

export const IndexState = z.discriminatedUnion("state", [
  z.object({ state: z.literal("none") }),
  z.object({ state: z.literal("running"), done: z.int(), total: z.int() }),
  z.object({ state: z.literal("done"), at: z.string(), files: z.int().optional(), skipped: z.int().optional() }),
  z.object({ state: z.literal("failed"), error: z.string() }),
]);
export type IndexState = z.infer<typeof IndexState>;

export const RepositoryView = z.object({
  path: z.string(),
  name: z.string(),
  /** Why it cannot be opened. */
  error: z.string().optional(),
  index: IndexState,
  reviews: z.array(RunSummary),
});
export type RepositoryView = z.infer<typeof RepositoryView>;

export const DiffFile = ReviewedFile.omit({ coverage: true }).extend({
  digest: z.string().describe("Changes when the file's diff does."),
  rows: z.object({ unified: z.int(), split: z.int() }),
  newLength: z.int(),
});
export type DiffFile = z.infer<typeof DiffFile>;

export const Hunk = z.object({
  oldStart: z.int(),
  oldLines: z.int(),
  newStart: z.int(),
  newLines: z.int(),
  lines: z.array(z.string()).describe("Each begins with a space, + or -."),
});

export const ChangeView = z.object({
  repository: z.string(),
  name: z.string(),
  target: z.string(),
  title: z.string(),
  author: z.string().optional(),
  pull: PullRef.optional(),
  series: z.string().describe("Shared by successive reviews of one branch or pull request."),
  base: z.string(),
  head: z.string(),
  files: z.array(DiffFile),
  cohorts: z.array(Cohort),
});
export type ChangeView = z.infer<typeof ChangeView>;

export const Progress = z.object({
  stages: z.array(z.object({ stage: z.string(), detail: z.string().optional() })).describe("The present one is last."),
  tasks: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      state: z.enum(["running", "done", "failed", "waiting"]),
      usage: Usage.optional(),
    }),
  ),
  findings: z.array(Finding),
  notes: z.array(z.string()),
  usage: Usage,
});
export type Progress = z.infer<typeof Progress>;

export const Status = z.object({
  run: RunSummary.nullable().describe("Null while nobody has asked for a review."),
  progress: Progress.nullable().describe("Null once the run has finished."),
  review: Review.nullable(),
  artifacts: z.array(Artifact.pick({ id: true, title: true, revision: true })),
  viewed: z.array(z.object({ path: z.string(), digest: z.string() })),
});
export type Status = z.infer<typeof Status>;
