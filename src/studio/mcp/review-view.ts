import { contractState, snapshotState } from "../../core/derive-axes.ts";
import type { Review } from "../../core/review.ts";
import { listSome } from "../../core/text.ts";

const MOST_ITEMS = 50;

/** What an agent needs of a review, small enough for its context. `report` names the file with all of it. */
export function reviewView(review: Review) {
  const { id, target, status, verdict, event, reasons, axes, notes, report, tasks } = review;
  const cohorts = bounded(
    review.cohorts.map(({ key, title, files, summary }) => ({ key, title, files: listSome(files, 20), summary })),
  );
  if (status === "waiting") return { id, target, status, tasks, next: "Answer every task, then call finalize_review." };
  const findings = review.findings
    .filter((finding) => finding.status === "open")
    .map(({ id, severity, confidence, summary, failureScenario, locations, evidence }) => ({
      id,
      severity,
      confidence,
      summary,
      failureScenario,
      locations,
      evidence: evidence.kind,
    }));
  const awaitingPerson = [
    ...review.contract
      .filter((change) => contractState(change) === "fail")
      .map(({ id, operations, detail }) => `${id} ${listSome(operations)}: ${detail}`),
    ...review.snapshots
      .filter((snapshot) => snapshotState(snapshot) !== "pass")
      .map(({ id, name, status }) => `${id} ${name}: ${status}`),
  ];
  return {
    id,
    target,
    status,
    verdict,
    event,
    reasons,
    axes,
    findings: bounded(findings),
    awaitingPerson: bounded(awaitingPerson),
    cohorts,
    notes,
    report,
  };
}

function bounded<T>(items: T[]): (T | string)[] {
  return items.length > MOST_ITEMS
    ? [...items.slice(0, MOST_ITEMS), `…and ${items.length - MOST_ITEMS} more in the report`]
    : items;
}
