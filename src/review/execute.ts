import { AwaitingAnswers } from "../agents/task.ts";
import { messageOf, UserError } from "../core/errors.ts";
import type { Review, ReviewRecord } from "../core/review.ts";
import { removeRunFolder } from "../git/checkout.ts";
import { transaction } from "../store/database.ts";
import { saveRecord } from "../store/reviews.ts";
import { setRunState } from "../store/runs.ts";
import type { Workspace } from "../store/workspace.ts";
import { pendingTasks } from "./host/waiting.ts";
import { openRun } from "./open-run.ts";
import { pipeline } from "./pipeline.ts";
import { finalizeReview } from "./publishing/finalize.ts";
import { blankRecord } from "./record.ts";
import type { Run, RunHooks } from "./run.ts";

export type JobOutcome<T> = { done: true; result: T } | { done: false; tasks: NonNullable<ReviewRecord["tasks"]> };

/** Does one of `JOBS` on a run, and cleans up unless a host owes answers. */
export async function withRun<T>(
  workspace: Workspace,
  id: string,
  job: string,
  hooks: RunHooks,
  work: (run: Run) => Promise<T>,
): Promise<JobOutcome<T>> {
  const run = openRun(workspace, id, { ...hooks, job });
  let waiting = false;
  try {
    return { done: true, result: await work(run) };
  } catch (error) {
    waiting = error instanceof AwaitingAnswers;
    if (!waiting) throw run.signal.aborted ? run.signal.reason : error;
    const tasks = pendingTasks(run.journal).filter((task) => task.job === job);
    return { done: false, tasks: tasks.map(({ id, role, promptFile }) => ({ id, role, promptFile })) };
  } finally {
    await run.close();
    if (!waiting) await removeRunFolder(id);
  }
}

/** Starts or goes on with a review, and stores its result: also the result so far, when it fails or is stopped. */
export async function executeRun(workspace: Workspace, id: string, hooks: RunHooks = {}): Promise<Review> {
  const { db } = workspace;
  setRunState(db, id, "running");
  hooks.onStart?.(id);
  let draft: { run: Run; record: ReviewRecord } | undefined;
  const ending = await withRun(workspace, id, "review", hooks, (run) => {
    draft = { run, record: blankRecord(run) };
    return pipeline(run, draft.record);
  }).catch((error: unknown) => ({ error }));
  if (!draft) throw (ending as { error: unknown }).error;

  const { run, record } = draft;
  if ("error" in ending) record.errors.push(describe(ending.error));
  else if (!ending.done) record.tasks = ending.tasks;
  if (record.tasks) record.status = "waiting";
  else if (record.errors.length > 0) record.status = "failed";
  else record.status = record.files.length > 0 ? "complete" : "empty";
  record.errors = [...new Set(record.errors)];
  record.notes = [...new Set(record.notes)];
  record.usage = run.usage();
  record.seconds = Math.round((Date.now() - Date.parse(record.startedAt)) / 100) / 10;

  transaction(db, () => {
    saveRecord(db, record);
    setRunState(db, id, record.tasks ? "waiting" : "error" in ending ? "interrupted" : "finished");
  });
  // A cancelled run gives no graph, and its result so far is published all the same.
  return finalizeReview({ ...run, graph: (side) => run.graph(side).catch(() => undefined) });
}

function describe(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (error instanceof Error && error.name === "AbortError") return "The review was cancelled. Run it again to go on.";
  return `Onus failed unexpectedly. Please report this: ${error instanceof Error ? error.stack : messageOf(error)}`;
}
