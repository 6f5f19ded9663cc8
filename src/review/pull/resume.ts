import type { Change } from "../../core/change.ts";
import type { ReviewRequest } from "../../core/request.ts";
import type { ReviewOptions, RunInputs } from "../../core/run-inputs.ts";
import { count, fingerprint } from "../../core/text.ts";
import type { Database } from "../../store/database.ts";
import { Journal } from "../../store/journal.ts";
import { findRecord } from "../../store/reviews.ts";
import { listRuns, type RunRow, runInputs, updateRunInputs } from "../../store/runs.ts";
import { TASK_PREFIX } from "../ask.ts";

const RESUME_PREFIX = "resume/";
const MAX_RESUMES = 2;

/** The pull request's last review, if it was stopped or some of its tasks failed. */
export function unfinishedRun(db: Database, series: string): RunRow | undefined {
  const [run] = listRuns(db, { series, limit: 1 });
  return run && (run.state === "interrupted" || findRecord(db, run.id)?.status === "failed") ? run : undefined;
}

/** Readies the unfinished review to go on and gives its id, or says why a fresh one must start. */
export function resume(
  db: Database,
  series: string,
  now: { change: Change; request: ReviewRequest; options: ReviewOptions },
): { id?: string; note: string } {
  const run = unfinishedRun(db, series);
  if (!run) return { note: "Nothing to resume: no review of this pull request was interrupted." };
  const journal = new Journal(db, run.id);
  const resumes = journal.list(RESUME_PREFIX).length;
  const refusal = resumes >= MAX_RESUMES ? "it was resumed twice already" : difference(runInputs(db, run.id), now);
  if (refusal) return { note: `Review ${run.id} is not resumed, because ${refusal}. Starting afresh.` };

  journal.write(`${RESUME_PREFIX}${resumes}`, new Date().toISOString());
  const note = `Resumed review ${run.id}, with ${count(journal.list(TASK_PREFIX).length, "model result")} recovered.`;
  updateRunInputs(db, run.id, ({ subject, options, ...inputs }) => {
    const { timeoutMinutes = options.timeoutMinutes, maxTokens = options.maxTokens } = now.options;
    return {
      ...inputs,
      subject: { ...subject, notes: [...subject.notes, note] },
      options: { ...options, timeoutMinutes, maxTokens, baseUrl: now.options.baseUrl ?? options.baseUrl },
    };
  });
  return { id: run.id, note };
}

function difference(
  { subject, request: asked, options: then }: RunInputs,
  now: Parameters<typeof resume>[2],
): string | undefined {
  const { change, request, options } = now;
  if (subject.change.head !== change.head) return "the head has moved";
  if (fingerprint(subject.change.files) !== fingerprint(change.files)) return "the diff differs";
  const effortMatters = request.effort || request.comment || (request.needsVerdict && then.effort === "low");
  if (effortMatters && options.effort !== then.effort)
    return `it ran at ${then.effort} effort and ${options.effort} is asked for`;
  if ((options.model || request.noModel) && options.model !== then.model) return "it used another model";
  if (options.run !== then.run) return "--no-run or --trust differs";
  if (request.issue?.some((issue) => !asked.issue?.includes(issue))) return "--issue names another issue";
  const narrowing = ({ gates, skip }: ReviewOptions) => fingerprint([gates, skip]);
  return narrowing(options) === narrowing(then) ? undefined : "--gate or --skip differs";
}
