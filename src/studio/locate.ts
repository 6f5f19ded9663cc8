import type { Review } from "../core/review.ts";
import type { RunInputs } from "../core/run-inputs.ts";
import type { Subject } from "../core/subject.ts";
import { findRecord, loadReview } from "../store/reviews.ts";
import { runOverview } from "../store/run-overview.ts";
import { findRun, listRuns, type RunRow, runInputs, unknownReview } from "../store/runs.ts";
import type { NamedReview } from "./operations.ts";
import { Recent } from "./recent.ts";
import type { Clone } from "./repositories.ts";
import { NotFound, type Studio } from "./studio.ts";

export interface Located {
  clone: Clone;
  run: RunRow;
}

const inputs = new Recent<RunInputs>(4);

/** The run with that id; else the latest of the pull request, or of the repository. */
export async function locateRun({ repositories }: Studio, { repository, review, pr }: NamedReview): Promise<Located> {
  if (review !== undefined) {
    for (const clone of repository === undefined ? await repositories.all() : [await repositories.get(repository)]) {
      const run = findRun(clone.db, review);
      if (run) return { clone, run };
    }
    throw new NotFound(unknownReview(review).message);
  }
  const clone = await repositories.get(repository);
  const run = listRuns(clone.db).find((run) => (pr === undefined || isOfPull(clone, run, pr)) && hasChange(clone, run));
  if (!run)
    throw new NotFound(
      `${clone.name} has no review${pr ? ` of pull request ${pr}` : ""}. Call compute or start first.`,
    );
  return { clone, run };
}

/** A light review is of another repository's pull request, whatever its number. */
function isOfPull({ db }: Clone, { id, series }: RunRow, pr: number): boolean {
  return series.endsWith(`#${pr}`) && runOverview(db, id).pr === pr;
}

export function hasChange({ db }: Clone, { id }: RunRow): boolean {
  return runOverview(db, id).files > 0;
}

/** Null until the run has finished: what a stopped run stored is no result yet. */
export function finishedReview({ clone: { db }, run }: Located): Review | null {
  return run.state === "finished" && findRecord(db, run.id) ? loadReview(db, run.id) : null;
}

/** What the run froze. */
export function inputsOf({ clone, run }: Located): Promise<RunInputs> {
  return inputs.get(`${clone.repo.root} ${run.id}`, async () => runInputs(clone.db, run.id));
}

export async function subjectOf(located: Located): Promise<Subject> {
  return (await inputsOf(located)).subject;
}
