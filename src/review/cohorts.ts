import type { Cohort } from "../core/cohort.ts";
import type { Database } from "../store/database.ts";
import { findRecord } from "../store/reviews.ts";
import { listRuns } from "../store/runs.ts";
import type { Run } from "./run.ts";

export function groupIntoCohorts(run: Run): Promise<Cohort[]> {
  return run.journal.step("cohorts", async () => {
    run.emit({ kind: "stage", stage: "plan", detail: "indexing the code" });
    const { computeCohorts } = await import("../graph/cohorts/cohorts.ts");
    // One after the other: the base then finds most of its files parsed.
    const graphs = { head: await run.graph("head"), base: await run.graph("base") };
    return computeCohorts({
      files: run.subject.change.files,
      graphs,
      previous: previousCohorts(run.db, run.subject.series),
    });
  });
}

export function previousCohorts(db: Database, series: string): Cohort[] {
  for (const { id } of listRuns(db, { series })) {
    const cohorts = findRecord(db, id)?.cohorts;
    if (cohorts?.length) return cohorts;
  }
  return [];
}
