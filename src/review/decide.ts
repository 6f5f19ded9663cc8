import type { Decision, DecisionAction } from "../core/decision.ts";
import { UserError } from "../core/errors.ts";
import type { Review } from "../core/review.ts";
import { userName } from "../git/revisions.ts";
import { recordDecision } from "../store/decisions.ts";
import { findRecord, loadReview } from "../store/reviews.ts";
import { listRuns } from "../store/runs.ts";
import type { Workspace } from "../store/workspace.ts";
import { shareDecision } from "./guidance/dismissals.ts";
import { saveReports } from "./save.ts";

export interface DecisionRequest {
  id: string;
  action: DecisionAction;
  reason?: string;
  /** Write it to the repository too, for the team and for CI. */
  share?: boolean;
  /** The review to look in; by default, the latest that has the id. */
  review?: string;
}

/** Rules on a finding, a contract change or a snapshot, and returns the review as it now stands. */
export async function decide(
  workspace: Workspace,
  request: DecisionRequest,
): Promise<{ decision: Decision; summary: string; review: Review }> {
  const { repo, db } = workspace;
  const { action, reason, share } = request;
  const id = request.id.toLowerCase();
  const { review, summary, isFinding } = findSubject(workspace, id, request.review);
  if (isFinding && action === "approve")
    throw new UserError(`${id} is a finding: dismiss it if it is wrong, or reopen it.`);
  if (!isFinding && action === "dismiss") throw new UserError(`${id} is not a finding: approve it or reject it.`);
  if (share && action !== "reopen" && !reason?.trim())
    throw new UserError("A shared ruling needs its reason. Add --reason TEXT.");

  const decision: Decision = { id, action, by: await userName(repo), at: new Date().toISOString(), reason };
  if (share) await shareDecision(repo.root, decision, summary);
  recordDecision(db, decision);
  if (findRecord(db, review)?.report) await saveReports(workspace, review);
  return { decision, summary, review: loadReview(db, review) };
}

function findSubject(
  { db }: Workspace,
  id: string,
  only?: string,
): { review: string; summary: string; isFinding: boolean } {
  for (const review of only ? [only] : listRuns(db).map((run) => run.id)) {
    const record = findRecord(db, review);
    const finding = record?.findings.find((each) => each.id === id);
    const summary =
      finding?.shortSummary ??
      record?.contract.find((each) => each.id === id)?.detail ??
      record?.snapshots.find((each) => each.id === id)?.name;
    if (summary !== undefined) return { review, summary, isFinding: finding !== undefined };
  }
  throw new UserError(
    `No finding, contract change or snapshot has the id "${id}". \`onus show\` lists them with their ids.`,
  );
}
