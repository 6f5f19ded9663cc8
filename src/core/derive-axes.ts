import { type Axis, type AxisEvidence, AxisName, type AxisState } from "./axis.ts";
import type { ContractChange } from "./contract.ts";
import type { Finding } from "./finding.ts";
import type { ReviewRecord } from "./review.ts";
import type { Snapshot } from "./snapshot.ts";
import { count } from "./text.ts";

const BEST_TO_WORST: AxisState[] = ["not-applicable", "pass", "warn", "partial", "unavailable", "fail"];

export function isBlocker(finding: Finding): boolean {
  return (
    finding.status === "open" &&
    finding.severity === "critical" &&
    finding.confidence === "high" &&
    finding.evidence.kind !== "unverified" &&
    finding.earlier?.ruling !== "undecided"
  );
}

export function contractState({ derived, decision, severity }: ContractChange): AxisState {
  if (derived) return "pass";
  if (decision?.action === "reject") return "fail";
  if (severity !== "breaking") return "pass";
  return decision?.action === "approve" ? "warn" : "fail";
}

export function snapshotState({ decision, status }: Snapshot): AxisState {
  if (decision?.action === "reject") return "fail";
  return status === "changed" || status === "removed" ? "partial" : "pass";
}

/** An axis with no record of its work counts as unavailable. */
export function evidenceFor(record: ReviewRecord, axis: AxisName): AxisEvidence {
  return (
    record.axisEvidence.find((entry) => entry.axis === axis) ?? { axis, state: "unavailable", note: "did not run" }
  );
}

/** Each axis takes the worst of its evidence, its open findings and its undecided changes. */
export function deriveAxes(record: ReviewRecord): Axis[] {
  return AxisName.options.map((axis) => {
    const evidence = evidenceFor(record, axis);
    const findings = record.findings.filter((finding) => finding.axis === axis && finding.status === "open");
    const states = new Set<AxisState>([
      evidence.state,
      ...findings.map((finding) => (isBlocker(finding) ? "fail" : "warn")),
      ...(axis === "api-contract" ? record.contract.map(contractState) : []),
      ...(axis === "visual" ? record.snapshots.map(snapshotState) : []),
    ]);
    const state = BEST_TO_WORST.findLast((candidate) => states.has(candidate)) ?? "unavailable";
    const gated = state !== "not-applicable" && (record.gates?.includes(axis) ?? !evidence.advisory);
    const fixed = findings.filter(({ outcome }) => outcome === "fixed").length;
    const open = findings.length - fixed;
    const note = [
      open > 0 && count(open, "open finding"),
      fixed > 0 && `${count(fixed, "finding")} fixed since`,
      evidence.note,
    ]
      .filter(Boolean)
      .join("; ");
    return { axis, state, gated, note: note || undefined };
  });
}
