import { z } from "zod";
import { DiagramDraft } from "../../core/diagram.ts";
import { UserError } from "../../core/errors.ts";
import { finalizeReview } from "../../review/publishing/finalize.ts";
import {
  ArtifactDraft,
  addReviewDiagram,
  CohortSummary,
  publishArtifact,
  setCohortSummary,
} from "../../review/publishing/publish.ts";
import { review } from "../../review/start.ts";
import { findRun } from "../../store/runs.ts";
import { reviewView } from "./review-view.ts";
import { reviewId, withStoredRun } from "./stored.ts";
import { tool } from "./tool.ts";

const cohort = z.string().describe("A cohort's key");

export const publishingTools = {
  publish_artifact: tool({
    description:
      "Publishes a titled list of Markdown, table, code and diagram blocks beside a review, for the Studio to show.",
    input: { review: reviewId, ...ArtifactDraft.shape },
    async run({ review: id, ...draft }, call) {
      const artifact = await withStoredRun(call, id, (run) => publishArtifact(run, draft));
      return { id: artifact.id, revision: artifact.revision };
    },
  }),

  set_cohort_summary: tool({
    description: "Sets a cohort's summary, in Markdown. It stays with the cohort across pushes.",
    input: { review: reviewId, cohort, summary: CohortSummary },
    async run({ review: id, cohort: key, summary }, call) {
      await withStoredRun(call, id, (run) => setCohortSummary(run, key, summary));
      return "Saved. finalize_review puts it in the report.";
    },
  }),

  add_review_diagram: tool({
    description:
      "Adds a diagram to a cohort. Each edge comes back with the place in the code that supports it, or null if none does.",
    input: { review: reviewId, cohort, diagram: DiagramDraft },
    run: ({ review: id, cohort: key, diagram }, call) =>
      withStoredRun(call, id, (run) => addReviewDiagram(run, key, diagram)),
  }),

  finalize_review: tool({
    description:
      "Takes a review as far as its answers allow. Gives the tasks that still wait, or else publishes the report and gives the verdict, " +
      "which comes from the receipts, findings and checks alone. Posts nothing.",
    input: { review: reviewId },
    run: ({ review: id }, call) =>
      withStoredRun(call, id, async (run) => {
        const state = findRun(run.db, id)?.state;
        if (state === "running")
          throw new UserError(`Review ${id} is still running. Call finalize_review when it has ended.`);
        if (state !== "waiting") return reviewView(await finalizeReview(run));
        return reviewView(
          await review(
            call.cwd,
            { ...run.request, model: run.options.model ?? undefined, fresh: false, fix: false },
            call,
          ),
        );
      }),
  }),
};
