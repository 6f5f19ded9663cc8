import { runOverview } from "../store/run-overview.ts";
import { finishedReview, type Located } from "./locate.ts";
import type { RunSummary } from "./views.ts";

export function summarize(located: Located, review = finishedReview(located)): RunSummary {
  const { id, target, series, head, state, createdAt } = located.run;
  const { effort, model, pr } = runOverview(located.clone.db, id);
  return {
    id,
    target,
    series,
    pr: pr ?? undefined,
    head,
    state,
    startedAt: new Date(createdAt).toISOString(),
    effort,
    model,
    verdict: review?.verdict ?? null,
    openFindings: review?.findings.filter(({ status }) => status === "open").length ?? 0,
  };
}
