import { runOverview } from "../store/run-overview.ts";
import { finishedReview, type Located } from "./locate.ts";
import type { RunSummary } from "./views.ts";

const FULL_COMMIT = /\b([0-9a-f]{7})[0-9a-f]{33,57}\b/g;

export function titleOf(target: string, message?: string | null): string {
  return message?.split("\n")[0] || (target === "local" ? "Uncommitted changes" : target.replace(FULL_COMMIT, "$1"));
}

export function summarize(located: Located, review = finishedReview(located)): RunSummary {
  const { id, target, series, head, state, createdAt } = located.run;
  const { effort, model, pr, message } = runOverview(located.clone.db, id);
  return {
    id,
    target,
    title: titleOf(target, message),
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
