import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Review } from "../../core/review.ts";
import { findArtifact, listArtifacts, reportArtifactId } from "../../store/artifacts.ts";
import { eventsAfter } from "../../store/events.ts";
import { listRuns } from "../../store/runs.ts";
import { viewedMarks } from "../../store/viewed.ts";
import { imageFolder } from "../../store/workspace.ts";
import { finishedReview, hasChange, type Located, locateRun } from "../locate.ts";
import type { NamedReview, Output } from "../operations.ts";
import { foldProgress } from "../progress.ts";
import { summarize } from "../run-summary.ts";
import { type Handlers, NotFound, type Studio } from "../studio.ts";
import type { Status } from "../views.ts";

type List = "cohorts" | "ci" | "dependencies" | "contract" | "snapshots" | "findings";

function listOf<Name extends List>(name: Name) {
  return async (named: NamedReview, studio: Studio) => {
    const located = await locateRun(studio, named);
    const list = { [name]: finishedReview(located)?.[name] ?? [] } as Pick<Review, Name>;
    return { review: located.run.id, state: located.run.state, ...list };
  };
}

export function axisResults(located: Located, review = finishedReview(located)): Output<"axisResults"> {
  const { verdict = null, event = null, reasons = [], axes = [] } = review ?? {};
  return { review: located.run.id, state: located.run.state, verdict, event, reasons, axes };
}

export const resultHandlers = {
  cohorts: listOf("cohorts"),
  ciSignals: listOf("ci"),
  dependencyDiffs: listOf("dependencies"),
  contractDiffs: listOf("contract"),
  visualDiffs: listOf("snapshots"),
  findings: listOf("findings"),
  axisResults: async (named, studio) => axisResults(await locateRun(studio, named)),

  async status({ series, ...named }, studio) {
    if (series === undefined || named.review !== undefined) return statusOf(await locateRun(studio, named));
    const clone = await studio.repositories.get(named.repository);
    const run = listRuns(clone.db, { series }).find((run) => hasChange(clone, run));
    return run
      ? statusOf({ clone, run })
      : { run: null, progress: null, review: null, artifacts: [], viewed: viewedMarks(clone.db, series) };
  },

  async artifact({ id, revision, ...named }, studio) {
    const { db } = named.review
      ? (await locateRun(studio, named)).clone
      : await studio.repositories.get(named.repository);
    const artifact = findArtifact(db, id, revision);
    if (!artifact) throw new NotFound(`No artifact has the id "${id}"${revision ? ` and revision ${revision}` : ""}.`);
    return artifact;
  },

  async image({ repository, name }, studio) {
    const { repo } = await studio.repositories.get(repository);
    const png = await readFile(join(imageFolder(repo), name), "base64").catch(() => undefined);
    if (png === undefined) throw new NotFound(`The image ${name} is not stored. Review the change again.`);
    return { png };
  },
} satisfies Partial<Handlers>;

function statusOf(located: Located): Status {
  const { db } = located.clone;
  const { id, series } = located.run;
  const review = finishedReview(located);
  const isReport = (artifact: { id: string }) => Number(artifact.id === reportArtifactId(id));
  return {
    run: summarize(located, review),
    progress: review ? null : foldProgress(eventsAfter(db, id).map(({ event }) => event)),
    review,
    artifacts: listArtifacts(db, id)
      .map(({ id, title, revision }) => ({ id, title, revision }))
      .sort((a, b) => isReport(b) - isReport(a)),
    viewed: viewedMarks(db, series),
  };
}
