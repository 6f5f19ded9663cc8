import type { Cohort } from "../core/cohort.ts";
import { UserError } from "../core/errors.ts";
import type { ReviewRequest } from "../core/request.ts";
import type { RunInputs } from "../core/run-inputs.ts";
import type { PullContext, Subject } from "../core/subject.ts";
import { isPullTarget, locatePull } from "../forge/locate.ts";
import { openForge } from "../forge/open.ts";
import { buildGraph } from "../graph/build-graph.ts";
import type { Graphs } from "../graph/changed-symbols.ts";
import { computeCohorts } from "../graph/cohorts/cohorts.ts";
import type { CodeGraph } from "../graph/graph.ts";
import { indexedAt } from "../graph/index/fact-store.ts";
import { previousCohorts } from "../review/cohorts.ts";
import { localSubject } from "../review/local-subject.ts";
import { captureFromApi, captureFromGit } from "../review/pull/capture.ts";
import { pullSeries } from "../review/pull/history.ts";
import { pullTarget } from "../review/pull/subject.ts";
import { cohortNotes } from "../store/cohort-notes.ts";
import { inputsOf, locateRun } from "./locate.ts";
import type { NamedChange } from "./operations.ts";
import { Recent } from "./recent.ts";
import type { Clone } from "./repositories.ts";
import type { Studio } from "./studio.ts";

/** A change as the page shows it, with or without a review. */
export interface Captured extends Pick<Subject, "target" | "kind" | "series" | "change" | "light" | "intent"> {
  pull?: Pick<PullContext, "ref" | "title" | "author">;
}

/** What `onus review` would be given, in which clone. */
export interface Selection {
  clone: Clone;
  request: Pick<ReviewRequest, "target" | "base" | "commit">;
}

const MOST_FILES_BY_GRAPH = 200;

const captures = new Recent<Captured>(4);
const graphs = new Recent<CodeGraph>(2);

export async function select(studio: Studio, { repository, review, pr, ...request }: NamedChange): Promise<Selection> {
  if (review !== undefined) {
    const located = await locateRun(studio, { repository, review });
    return { clone: located.clone, request: requestOf(await inputsOf(located)) };
  }
  if (pr !== undefined && request.target !== undefined) throw new UserError("Give pr or target, not both.");
  const { target = pr?.toString(), base, commit } = request;
  return { clone: await studio.repositories.get(repository), request: { target, base, commit } };
}

/** Names a run's change again, wherever its command was typed and wherever `--commit HEAD` points by now. */
export function requestOf({ subject, request: { target, base, commit } }: RunInputs): Selection["request"] {
  if (subject.pull) return { target: subject.pull.ref.url };
  return commit ? { target, commit: subject.change.head } : { target: target && subject.target, base };
}

/** The change at its current head. Nothing is stored and no code runs. */
export function captureNow(selection: Selection, signal: AbortSignal): Promise<Captured> {
  return captures.set(keyOf(selection), capture(selection, signal));
}

/** The change as it was captured last. */
export function lastCapture(selection: Selection, signal: AbortSignal): Promise<Captured> {
  return captures.get(keyOf(selection), () => capture(selection, signal));
}

function keyOf({ clone, request }: Selection): string {
  return JSON.stringify([clone.repo.root, request]);
}

async function capture({ clone: { repo }, request }: Selection, signal: AbortSignal): Promise<Captured> {
  if (!request.target || !isPullTarget(request.target)) return localSubject(repo, repo.root, request);
  const { address, number, remote } = await locatePull(repo, request.target);
  const forge = await openForge(address, { signal });
  const pull = await forge.pull(number);
  const captured = await (remote
    ? captureFromGit(repo, forge, pull, { remote, signal })
    : captureFromApi(repo, forge, pull));
  return {
    ...captured,
    target: pullTarget(pull, !remote),
    kind: "pull",
    series: pullSeries(pull.ref),
    light: !remote,
    pull,
  };
}

export async function graphAt(
  { repo }: Clone,
  { light, change }: Captured,
  side: "base" | "head",
  signal: AbortSignal,
) {
  return light
    ? undefined
    : graphs.get(`${repo.root} ${change[side]}`, () => buildGraph(repo, change[side], { signal }));
}

export async function graphsOf(clone: Clone, captured: Captured, signal: AbortSignal): Promise<Graphs> {
  return { head: await graphAt(clone, captured, "head", signal), base: await graphAt(clone, captured, "base", signal) };
}

/** Opening a change waits neither for a first index nor for a huge change's graph. Its files are then grouped by path. */
export async function cohortsOf(clone: Clone, captured: Captured, signal: AbortSignal): Promise<Cohort[]> {
  const { change, series } = captured;
  const quick = change.files.length > 0 && change.files.length <= MOST_FILES_BY_GRAPH && indexedAt(clone.repo.dataDir);
  const graphs = quick ? await graphsOf(clone, captured, signal) : {};
  const cohorts = computeCohorts({ files: change.files, graphs, previous: previousCohorts(clone.db, series) });
  return cohorts.map((cohort) => ({ ...cohort, ...cohortNotes(clone.db, series, cohort.key) }));
}
