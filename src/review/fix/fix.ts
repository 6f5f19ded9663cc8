import { UserError } from "../../core/errors.ts";
import type { Finding } from "../../core/finding.ts";
import type { Review } from "../../core/review.ts";
import { count } from "../../core/text.ts";
import { judge } from "../../core/verdict.ts";
import { loadReview, updateRecord } from "../../store/reviews.ts";
import { findRun } from "../../store/runs.ts";
import type { Workspace } from "../../store/workspace.ts";
import { withRun } from "../execute.ts";
import type { Run, RunHooks } from "../run.ts";
import { saveReports } from "../save.ts";
import { applyFixes, type Passed } from "./apply.ts";
import { type Proposal, propose } from "./propose.ts";

const NEW_CHANGE =
  "The verdict is about the code as it was reviewed, before the fixes. The fixed tree is a new change: run `onus review` for its verdict.";

export interface FixOptions extends RunHooks {
  /** Ids of the only findings to fix. */
  findings?: string[];
}

function refuseUnfixable({ db }: Workspace, review: Review, only: string[] = []): void {
  const { id } = review;
  if (review.pull)
    throw new UserError(
      `Review ${id} is of a pull request, whose tree is gone. Check its branch out and run \`onus review --base BASE --fix\`.`,
    );
  if (review.effort === "low")
    throw new UserError(`Review ${id} was made at low effort, which verifies nothing. Run \`onus review --fix\`.`);
  if (findRun(db, id)?.state !== "finished")
    throw new UserError(`Review ${id} has not finished. Run its \`onus review\` command again.`);
  const unknown = only.find((wanted) => !review.findings.some((finding) => finding.id === wanted));
  if (unknown) throw new UserError(`Review ${id} has no finding "${unknown}". \`onus show ${id}\` lists them.`);
}

function withOutcome(finding: Finding, { outcome, reason, edits }: Proposal, passed: Passed | undefined): Finding {
  if (outcome !== "fixed" || !passed) {
    const settled = outcome === "no_change_needed" && finding.severity !== "critical";
    return { ...finding, outcome, outcomeReason: reason, status: settled ? "resolved" : finding.status };
  }
  const { evidence } = finding;
  const fixed = passed.proofs.get(finding.id);
  const sentences = [
    reason.replace(/(?<![.!?])$/, "."),
    `Changed ${[...new Set(edits.map(({ path }) => path))].join(", ")}.`,
    evidence.kind === "proven" && (fixed ? "Its reproduction now passes." : "Its reproduction could not be run again."),
    passed.build,
  ];
  return {
    ...finding,
    status: "resolved",
    outcome,
    outcomeReason: sentences.filter(Boolean).join(" "),
    evidence: evidence.kind === "proven" && fixed ? { ...evidence, proof: { ...evidence.proof, fixed } } : evidence,
  };
}

/** Returns the errors of the model's tasks. */
async function fixRun(run: Run, review: Review, findings: Finding[]): Promise<string[]> {
  run.emit({ kind: "stage", stage: "fix", detail: count(findings.length, "finding") });
  const draft = { ...review, errors: [] };
  const proposals = await propose(run, draft, findings);
  const fixedBefore = review.findings.filter(({ outcome }) => outcome === "fixed").map(({ id }) => id);
  const passed = await applyFixes(run, proposals, fixedBefore);
  const byId = new Map(proposals.map((proposal) => [proposal.finding.id, proposal]));
  updateRecord(run.db, run.id, (record) => ({
    ...record,
    findings: record.findings.map((finding) => {
      const proposal = byId.get(finding.id);
      return proposal ? withOutcome(finding, proposal, passed) : finding;
    }),
    notes: [...new Set([...record.notes, ...(passed ? [NEW_CHANGE] : [])])],
    usage: run.usage(),
  }));
  return draft.errors;
}

/**
 * Applies a finished review's verified findings to the working tree, and gives each an outcome; those that were
 * skipped before are tried again. The result is `waiting` while a host owes answers, and `failed` if a fixer failed.
 */
export async function fixFindings(workspace: Workspace, reviewId?: string, options: FixOptions = {}): Promise<Review> {
  const { findings: only, ...hooks } = options;
  const review = loadReview(workspace.db, reviewId);
  refuseUnfixable(workspace, review, only);
  const findings = review.findings.filter(
    ({ id, outcome }) => (only?.includes(id) ?? true) && (outcome === undefined || outcome === "skipped"),
  );
  if (findings.length === 0) {
    hooks.onEvent?.({ kind: "note", text: "There is nothing to fix." });
    return review;
  }
  const job = await withRun(workspace, review.id, "fix", hooks, (run) => fixRun(run, review, findings));
  if (!job.done) return { ...review, status: "waiting", verdict: null, event: null, tasks: job.tasks };
  await saveReports(workspace, review.id);
  const fixed = loadReview(workspace.db, review.id);
  if (job.result.length === 0) return fixed;
  return judge({ ...fixed, status: "failed", errors: [...new Set([...fixed.errors, ...job.result])] });
}
