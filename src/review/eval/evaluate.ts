import { checkModel } from "../../agents/runners/runner.ts";
import { UserError } from "../../core/errors.ts";
import { type ReviewRequest, SlowCheck } from "../../core/request.ts";
import type { Review } from "../../core/review.ts";
import { fingerprint } from "../../core/text.ts";
import { blindClone } from "../../git/blind-clone.ts";
import { openWorkspace, type Workspace } from "../../store/workspace.ts";
import { userPath } from "../../system/paths.ts";
import { withRun } from "../execute.ts";
import { loadUserSettings } from "../guidance/settings.ts";
import { chooseModel } from "../inputs.ts";
import type { RunHooks } from "../run.ts";
import { type Case, caseSource, loadCases } from "./cases.ts";
import { CONTESTANTS, type ContestantName, type Performance } from "./contestants.ts";
import { judgeRemarks } from "./judge.ts";
import { type Score, score, type Totals, total } from "./score.ts";

export interface EvalRequest
  extends Pick<ReviewRequest, "model" | "baseUrl" | "effort" | "run" | "trust" | "maxTokens"> {
  file: string;
  contestants: ContestantName[];
  only?: string[];
  repos?: string;
  /** Names a repeat of the same measurement, which otherwise reuses the finished reviews. */
  trial?: string;
}

export interface Evaluation {
  status: "complete" | "waiting" | "failed";
  model: string;
  totals: Totals[];
  scores: Score[];
  /** Cases that could not be reviewed or judged. They are in no total. */
  errors: { case: string; contestant: ContestantName; error: string }[];
  tasks?: (NonNullable<Review["tasks"]>[number] & { folder: string })[];
}

/** Reviews each case in a clone that ends at its head, then has the model match what was said to the labels. */
export async function evaluate(
  { file, contestants, only, repos, trial, ...flags }: EvalRequest,
  hooks: RunHooks,
): Promise<Evaluation> {
  const cases = await loadCases(file, only);
  const { model, baseUrl } = chooseModel(flags, await loadUserSettings());
  if (!model) throw new UserError("An evaluation measures a model. Name one with --model.");
  checkModel({ model, baseUrl });
  // The model is what is measured, and a project's own tests say the same whatever it is.
  const request = { ...flags, effort: flags.effort ?? "high", skip: SlowCheck.options };
  const errors: Evaluation["errors"] = [];
  const tasks: NonNullable<Evaluation["tasks"]> = [];
  const attempt = (each: Case, contestant: ContestantName, work: () => Promise<void>) =>
    work().catch((error: unknown) => {
      hooks.signal?.throwIfAborted();
      if (!(error instanceof UserError)) throw error;
      errors.push({ case: each.id, contestant, error: error.message });
    });

  const performed: { each: Case; contestant: ContestantName; workspace: Workspace; performance: Performance }[] = [];
  for (const [index, each] of cases.entries()) {
    // Neither the folder's name nor the progress may tell a host which cases are clean.
    hooks.onEvent?.({ kind: "stage", stage: "plan", detail: `case ${index + 1} of ${cases.length}` });
    for (const contestant of contestants) {
      await attempt(each, contestant, async () => {
        const setting = contestant === "onus" ? request.effort : "";
        const folder = userPath(
          "cache",
          "eval",
          fingerprint(
            [each.base, each.head, contestant, model, setting, request.run !== false, request.maxTokens, trial],
            12,
          ),
        );
        await blindClone(caseSource(each, file, repos), each.head, folder, hooks.signal);
        const workspace = await openWorkspace(folder);
        const outcome = await CONTESTANTS[contestant](
          workspace,
          { ...request, target: `${each.base}..${each.head}` },
          hooks,
        );
        if (outcome.done) performed.push({ each, contestant, workspace, performance: outcome.result });
        else tasks.push(...outcome.tasks.map((task) => ({ ...task, folder })));
      });
    }
  }

  // The judge's prompts hold the labels, so none is written while a review still waits.
  const scores: Score[] = [];
  for (const { each, contestant, workspace, performance } of tasks.length > 0 ? [] : performed) {
    await attempt(each, contestant, async () => {
      const outcome = await withRun(workspace, performance.runId, "judge", hooks, (run) =>
        judgeRemarks(run, each.defects, performance.remarks),
      );
      if (outcome.done) scores.push(score(each, contestant, performance, outcome.result));
      else tasks.push(...outcome.tasks.map((task) => ({ ...task, folder: workspace.repo.root })));
    });
  }
  if (tasks.length > 0) return { status: "waiting", model, totals: [], scores: [], errors, tasks };
  return {
    status: errors.length > 0 ? "failed" : "complete",
    model,
    totals: contestants.map((name) => total(name, scores)),
    scores,
    errors,
  };
}
