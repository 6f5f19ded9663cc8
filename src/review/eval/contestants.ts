import { UserError } from "../../core/errors.ts";
import type { ReviewRequest } from "../../core/request.ts";
import type { Usage } from "../../core/review.ts";
import { Journal } from "../../store/journal.ts";
import { findRecord, loadReview } from "../../store/reviews.ts";
import { createRun, listRuns, setRunState } from "../../store/runs.ts";
import type { Workspace } from "../../store/workspace.ts";
import { type JobOutcome, withRun } from "../execute.ts";
import { freezeInputs, resolveOptions } from "../inputs.ts";
import { localSubject } from "../local-subject.ts";
import type { RunHooks } from "../run.ts";
import { review } from "../start.ts";
import { bareReview } from "./bare.ts";
import { type Remark, reviewRemarks } from "./remarks.ts";

/** One finished review of one case. */
export interface Performance {
  runId: string;
  remarks: Remark[];
  unread: string[];
  usage: Usage;
  seconds: number;
}

/** The workspace is this case's, model's and contestant's alone, so its latest run is the one to go on with. */
type Contestant = (workspace: Workspace, request: ReviewRequest, hooks: RunHooks) => Promise<JobOutcome<Performance>>;

const onus: Contestant = async ({ repo, db }, request, hooks) => {
  const [latest] = listRuns(db, { limit: 1 });
  const finished = latest && findRecord(db, latest.id)?.status === "complete";
  const result = finished ? loadReview(db, latest.id) : await review(repo.root, request, hooks);
  if (result.tasks) return { done: false, tasks: result.tasks };
  if (result.status !== "complete") throw new UserError(result.errors[0] ?? "The case has no change.");
  const { id: runId, usage, seconds, files } = result;
  const unread = files.filter(({ coverage }) => coverage !== "read").map(({ path }) => path);
  return {
    done: true,
    result: { runId, remarks: reviewRemarks(result, new Journal(db, runId)), unread, usage, seconds },
  };
};

const bare: Contestant = async (workspace, request, hooks) => {
  const { repo, db } = workspace;
  const start = async () => {
    const inputs = await freezeInputs(
      workspace,
      await localSubject(repo, repo.root, request),
      await resolveOptions(db, request, false),
    );
    return { id: createRun(db, "bare", inputs), createdAt: Date.now() };
  };
  const { id: runId, createdAt } = listRuns(db, { limit: 1 })[0] ?? (await start());
  setRunState(db, runId, "waiting");
  return withRun(workspace, runId, "bare", hooks, async (run) => {
    const result = await bareReview(run);
    if (result.kind !== "answered")
      throw new UserError(result.kind === "failed" ? result.error : "The budget ran out.");
    const remarks = result.answer.comments.map(
      ({ path, line, text, blocking }): Remark => ({
        at: `${path}:${line}`,
        text,
        fate: blocking ? "critical" : "minor",
      }),
    );
    const seconds = await run.journal.step("bare-seconds", () => Math.round((Date.now() - createdAt) / 1000));
    return { runId, remarks, unread: [], usage: result.usage, seconds };
  });
};

export const CONTESTANTS = { onus, bare };
export type ContestantName = keyof typeof CONTESTANTS;
