import type { Review } from "../../core/review.ts";
import { findArtifact, reportArtifactId } from "../../store/artifacts.ts";
import { Journal } from "../../store/journal.ts";
import { loadReview } from "../../store/reviews.ts";
import { runInputs } from "../../store/runs.ts";
import type { Run } from "../run.ts";
import { saveReports } from "../save.ts";
import { type Publisher, publishArtifact } from "./publish.ts";
import { reportArtifact } from "./report-artifact.ts";

/**
 * Publishes a review's report and returns its verdict. It takes nothing from its caller but the review: the model axes
 * are those that the pipeline recorded from receipts and findings. It never posts.
 */
export async function finalizeReview(publisher: Publisher & Pick<Run, "repo">): Promise<Review> {
  const { db, id } = publisher;
  const review = loadReview(db, id);
  if (review.status === "waiting" || review.status === "empty") return review;
  await publishReport(publisher, review);
  if (!runInputs(db, id).subject.light) await saveReports(publisher, id);
  return loadReview(db, id);
}

/** A report that an agent wrote itself is left as it is. */
async function publishReport(publisher: Publisher, review: Review): Promise<void> {
  const journal = new Journal(publisher.db, review.id);
  const latest = findArtifact(publisher.db, reportArtifactId(review.id));
  if (latest && !journal.read(`report/${latest.revision}`)) return;
  const { revision } = await publishArtifact(publisher, reportArtifact(review));
  journal.write(`report/${revision}`, true);
}
