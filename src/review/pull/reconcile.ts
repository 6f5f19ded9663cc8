import type { ChangedFile } from "../../core/change.ts";
import { isBlocker } from "../../core/derive-axes.ts";
import { type Finding, overlap, Severity } from "../../core/finding.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { touchedBy } from "./relocate.ts";

/** The claims worth verifying: not those that an earlier round made already, or had its chance to make. */
export function withoutRepeats(record: ReviewRecord, claims: Finding[], scope: ChangedFile[] | undefined): Finding[] {
  const earlier = record.findings.filter((finding) => finding.earlier);
  return claims.filter((claim) => {
    const { id, summary, locations } = claim;
    if (earlier.some((finding) => finding.id === id)) return false;
    if (!scope || locations.some((location) => touchedBy(scope, location))) return true;
    const twin = earlier.find((finding) => restates(claim, finding));
    if (!twin && claim.severity === "critical") return true;
    const reason = twin ? `It restates ${twin.id}.` : "It is a new suggestion on code that has not changed.";
    if (!record.discarded.some((other) => other.id === id))
      record.discarded.push({ id, stage: "round", summary, reason, locations });
    return false;
  });
}

/** The same lines and axis, and no graver: the same fault, quoted differently. */
function restates(claim: Finding, earlier: Finding): boolean {
  return (
    claim.axis === earlier.axis &&
    Severity.options.indexOf(claim.severity) >= Severity.options.indexOf(earlier.severity) &&
    claim.locations.every((location) => earlier.locations.some((other) => overlap(location, other)))
  );
}

/** Adds the earlier findings that were fixed or in doubt. One that was raised again stands, whatever its ruling. */
export function mergeEarlier(record: ReviewRecord, earlier: Finding[]): void {
  for (const finding of earlier) {
    const again = record.findings.find(({ id }) => id === finding.id);
    const rejected =
      finding.evidence.kind === "unverified" &&
      record.discarded.some(({ id, stage }) => id === finding.id && stage === "verify");
    if (!again) {
      if (!rejected) record.findings.push(finding);
    } else if (finding.status === "open" && finding.severity === "critical" && !isBlocker(again)) {
      record.findings[record.findings.indexOf(again)] = finding;
    } else again.earlier = { round: finding.earlier?.round ?? 1, ruling: "standing" };
  }
}
