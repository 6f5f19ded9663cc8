import type { Axis, AxisName, AxisState } from "./axis.ts";
import { contractState, deriveAxes, evidenceFor, isBlocker, snapshotState } from "./derive-axes.ts";
import type { Review, ReviewRecord } from "./review.ts";
import { count } from "./text.ts";

interface Objection {
  /** `comment` leaves the verdict alone and only withholds the approval. */
  level: "block" | "hold" | "comment";
  reason: string;
  ids?: string[];
}

/** The verdict: a pure fold over the objections that a record gives rise to. */
export function judge(record: ReviewRecord): Review {
  // A fix changes the working tree. The commit that the verdict is about still has the fault.
  const findings = record.findings.map((finding) =>
    finding.outcome === "fixed" ? { ...finding, status: "open" as const } : finding,
  );
  return { ...fold({ ...record, findings }), findings: record.findings };
}

/** What `--fail-on` goes by after a fix. It is never shown as a verdict, as nobody has reviewed the fixed code. */
export function verdictLeftOpen(record: ReviewRecord): Review["verdict"] {
  return fold(record).verdict;
}

function fold(record: ReviewRecord): Review {
  const axes = deriveAxes(record);
  if (record.status === "empty" || record.status === "waiting" || record.effort === "low") {
    const quick = record.effort === "low" && record.status === "complete";
    const reasons = quick
      ? ["Low effort verifies nothing and gives no verdict. Run with --effort medium or high."]
      : [];
    return { ...record, verdict: null, event: null, reasons: [...record.errors, ...reasons], heldBy: [], axes };
  }
  const objections = [
    ...findingObjections(record),
    ...decisionObjections(record, axes),
    ...evidenceObjections(record, axes),
    ...approvalObjections(record),
  ];
  const [blocks, holds, comments] = (["block", "hold", "comment"] as const).map((level) =>
    objections.filter((objection) => objection.level === level),
  ) as [Objection[], Objection[], Objection[]];
  const against = [...blocks, ...holds];
  return {
    ...record,
    verdict: blocks.length > 0 ? "block" : holds.length > 0 ? "hold" : "ship",
    event: blocks.length > 0 ? "request-changes" : objections.length > 0 ? "comment" : "approve",
    reasons: (against.length > 0 ? against : comments).map(({ reason }) => reason),
    heldBy: against.flatMap(({ ids }) => ids ?? []),
    axes,
  };
}

function findingObjections({ findings }: ReviewRecord): Objection[] {
  const criticals = findings.filter(({ status, severity }) => status === "open" && severity === "critical");
  return criticals.map((finding) => {
    const { id, shortSummary } = finding;
    const dismiss = `\`onus decide ${id} dismiss --reason …\``;
    const remedy = finding.outcome === "fixed" ? "Fixed since, in the working tree." : `Fix it, or run ${dismiss}.`;
    if (isBlocker(finding)) return { level: "block", ids: [id], reason: `Critical: ${shortSummary}. ${remedy}` };
    const doubt =
      finding.earlier?.ruling === "undecided" ? "Earlier blocker, undecided" : "Possible critical, not confirmed";
    return { level: "hold", ids: [id], reason: `${doubt}: ${shortSummary}. Check it; if it is wrong, run ${dismiss}.` };
  });
}

function decisionObjections({ contract, snapshots }: ReviewRecord, axes: Axis[]): Objection[] {
  const undecided = (axis: AxisName, state: AxisState, items: { id: string }[], noun: string): Objection[] => {
    if (items.length === 0 || !axes.some((entry) => entry.axis === axis && entry.gated)) return [];
    const ids = items.map(({ id }) => id);
    const reason = `${axis}: ${count(ids.length, noun)}. Undo each, or accept it with \`onus decide ${ids.length === 1 ? ids[0] : "ID"} approve\`.`;
    return [{ level: state === "fail" ? "block" : "hold", ids, reason }];
  };
  return [
    ...undecided(
      "api-contract",
      "fail",
      contract.filter((change) => contractState(change) === "fail"),
      "breaking or rejected change",
    ),
    ...undecided(
      "visual",
      "fail",
      snapshots.filter((snapshot) => snapshotState(snapshot) === "fail"),
      "rejected snapshot",
    ),
    ...undecided(
      "visual",
      "partial",
      snapshots.filter((snapshot) => snapshotState(snapshot) === "partial"),
      "changed snapshot",
    ),
  ];
}

function evidenceObjections(record: ReviewRecord, axes: Axis[]): Objection[] {
  const axesByCause = new Map<string, AxisName[]>();
  for (const { axis, gated } of axes) {
    const { state, note, remedy } = evidenceFor(record, axis);
    if (!gated || (state !== "partial" && state !== "unavailable")) continue;
    const cause = [`${state}${note ? `: ${note.replace(/\.$/, "")}` : ""}.`, remedy].filter(Boolean).join(" ");
    axesByCause.set(cause, [...(axesByCause.get(cause) ?? []), axis]);
  }
  const reasons = [...axesByCause].map(
    ([cause, names]) => `${names.join(", ")} ${names.length === 1 ? "is" : "are"} ${cause}`,
  );
  if (record.audit?.end === "budget") {
    reasons.push("The budget stopped the reverse audit. Allow more time or tokens and review again.");
  }
  if (record.status === "failed")
    reasons.push(...(record.errors.length > 0 ? record.errors : ["The review failed. Run it again."]));
  return reasons.map((reason) => ({ level: "hold", reason }));
}

function approvalObjections(record: ReviewRecord): Objection[] {
  const suggestions = record.findings.filter(({ status, severity }) => status === "open" && severity === "suggestion");
  const reasons = [
    suggestions.length > 0 && `${count(suggestions.length, "suggestion")} open. Apply or dismiss each for an approval.`,
    record.effort !== "high" && "Only high effort approves. Run with --effort high for an approval.",
    record.gates && `Gated only on ${record.gates.join(", ")}. Gate on every axis for an approval.`,
    record.files.every(({ coverage }) => coverage === "exempt") &&
      "Every file is exempt from reading, so a person must approve.",
    ...record.withheldApproval,
  ];
  return reasons.flatMap((reason) => (reason ? [{ level: "comment", reason }] : []));
}
