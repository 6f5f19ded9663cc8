import { type AxisEvidence, AxisName } from "../core/axis.ts";
import { NO_USAGE, type ReviewRecord } from "../core/review.ts";
import { findRun } from "../store/runs.ts";
import type { Run } from "./run.ts";

/** Starts from no evidence, so that a run that stops anywhere claims nothing that it has not shown. */
export function blankRecord({ id, db, subject, options, settings, guidance, budget }: Run): ReviewRecord {
  const { base, head, files } = subject.change;
  const untouched = (axis: AxisName): AxisEvidence =>
    files.length > 0 ? { axis, state: "unavailable", note: "not reached" } : { axis, state: "not-applicable" };
  const gates = options.gates ?? settings.gates ?? null;
  return {
    schemaVersion: 1,
    id,
    target: subject.target,
    effort: options.effort,
    model: options.model,
    base,
    head,
    pull: subject.pull?.ref,
    status: "failed",
    startedAt: new Date(findRun(db, id)?.createdAt ?? Date.now()).toISOString(),
    seconds: 0,
    files: files.map(({ path, oldPath, status, kind, added, deleted, exempt, withheld, note }) => ({
      path,
      oldPath,
      status,
      kind,
      coverage: exempt ? "exempt" : "unread",
      added,
      deleted,
      note: exempt ?? withheld ?? note,
    })),
    axisEvidence: AxisName.options.map(untouched),
    gates,
    findings: [],
    discarded: [],
    cohorts: [],
    tests: [],
    contract: [],
    snapshots: [],
    dependencies: [],
    ci: [],
    usage: NO_USAGE,
    notes: [
      ...subject.notes,
      ...budget.warnings,
      ...(gates ? [`Gated only on ${gates.join(", ")}.`] : []),
      ...guidance.manifest.unverifiedDimensions.map(
        (dimension) => `Not verified, by the context manifest: ${dimension}`,
      ),
    ],
    withheldApproval: [...subject.withheldApproval],
    errors: [],
  };
}

export function setEvidence(record: ReviewRecord, evidence: AxisEvidence): void {
  record.axisEvidence = record.axisEvidence.map((entry) => (entry.axis === evidence.axis ? evidence : entry));
}

export function recordFailure(record: ReviewRecord, error: string): void {
  record.errors.push(`A model task failed. ${error.replace(/\.$/, "")}.`);
}
