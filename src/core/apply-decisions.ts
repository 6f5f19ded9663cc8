import type { Decision } from "./decision.ts";
import type { ReviewRecord } from "./review.ts";

/** The last ruling on each id, unless it was reopened. */
export function standingDecisions(decisions: readonly Decision[]): Map<string, Decision> {
  // A ruling written into a file by hand may have no time; it then counts as the oldest.
  const time = ({ at }: Decision) => Date.parse(at) || 0;
  const standing = new Map<string, Decision>();
  for (const decision of decisions.toSorted((a, b) => time(a) - time(b))) {
    if (decision.action === "reopen") standing.delete(decision.id);
    else standing.set(decision.id, decision);
  }
  return standing;
}

/** Marks each finding, contract change and snapshot with the ruling that stands for it. */
export function applyDecisions(record: ReviewRecord, decisions: readonly Decision[]): ReviewRecord {
  const standing = standingDecisions(decisions);
  return {
    ...record,
    findings: record.findings.map((finding) => {
      const decision = standing.get(finding.id);
      // To reject a finding is to dismiss it; to approve one is to agree with it.
      const dismissed = decision && decision.action !== "approve" && finding.status === "open";
      return { ...finding, decision, status: dismissed ? "dismissed" : finding.status };
    }),
    contract: record.contract.map((change) => ({ ...change, decision: standing.get(change.id) })),
    snapshots: record.snapshots.map((snapshot) => {
      const decision = standing.get(snapshot.id);
      return { ...snapshot, decision, status: decision?.action === "approve" ? "approved" : snapshot.status };
    }),
  };
}
