import { blastRadius, cohortImpact } from "../../graph/impact.ts";
import { type Captured, cohortsOf, graphAt, graphsOf, lastCapture, select } from "../capture.ts";
import { finishedReview, locateRun, subjectOf } from "../locate.ts";
import type { NamedChange } from "../operations.ts";
import { type Handlers, NotFound, type Studio } from "../studio.ts";

export const graphHandlers = {
  async blastRadius({ path, depth, ...named }, studio) {
    const located = await locateRun(studio, named);
    return blastRadius(await graphAt(located.clone, await subjectOf(located), "head", studio.signal), path, depth);
  },

  async cohortImpact({ cohort: key, depth, current, ...named }, studio) {
    const { clone, captured, cohorts } = await (current ? unreviewed(studio, named) : reviewed(studio, named));
    const cohort = (cohorts ?? (await cohortsOf(clone, captured, studio.signal))).find((cohort) => cohort.key === key);
    if (!cohort) throw new NotFound(`No cohort has the key "${key}". The cohorts operation lists them.`);
    const paths = new Set(cohort.files);
    const files = captured.change.files.filter(({ path }) => paths.has(path));
    return cohortImpact({ files, graphs: await graphsOf(clone, captured, studio.signal), depth });
  },
} satisfies Partial<Handlers>;

async function reviewed(studio: Studio, named: NamedChange) {
  const located = await locateRun(studio, named);
  const captured: Captured = await subjectOf(located);
  return { clone: located.clone, captured, cohorts: finishedReview(located)?.cohorts };
}

async function unreviewed(studio: Studio, named: NamedChange) {
  if (named.review !== undefined) return reviewed(studio, named);
  const selection = await select(studio, named);
  return { clone: selection.clone, captured: await lastCapture(selection, studio.signal), cohorts: undefined };
}
