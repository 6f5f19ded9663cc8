import { applyDecisions } from "../core/apply-decisions.ts";
import type { Decision } from "../core/decision.ts";
import { UserError } from "../core/errors.ts";
import type { Review, ReviewRecord } from "../core/review.ts";
import { judge } from "../core/verdict.ts";
import { cohortNotes } from "./cohort-notes.ts";
import { type Database, transaction } from "./database.ts";
import { listDecisions } from "./decisions.ts";
import { findRun, unknownReview } from "./runs.ts";

export function saveRecord(db: Database, record: ReviewRecord): void {
  db.prepare("INSERT OR REPLACE INTO reviews VALUES (?, ?)").run(record.id, JSON.stringify(record));
}

export function findRecord(db: Database, id: string): ReviewRecord | undefined {
  const row = db.prepare("SELECT record FROM reviews WHERE run = ?").get(id);
  return row && (JSON.parse(row.record) as ReviewRecord);
}

export function updateRecord(db: Database, id: string, update: (record: ReviewRecord) => ReviewRecord): void {
  transaction(db, () => {
    const record = findRecord(db, id);
    if (!record) throw unknownReview(id);
    saveRecord(db, update(record));
  });
}

/** A review with today's decisions and its verdict; with no id, the latest finished one that had a change. */
export function loadReview(db: Database, id: string = latestReviewId(db)): Review {
  const run = findRun(db, id);
  if (!run) throw unknownReview(id);
  const record = findRecord(db, id);
  if (!record)
    throw new UserError(`Review ${id} is ${run.state} and has no result yet. Run its \`onus review\` command again.`);
  const cohorts = record.cohorts.map((cohort) => ({ ...cohort, ...cohortNotes(db, run.series, cohort.key) }));
  return judge(applyDecisions({ ...record, cohorts }, [...frozenDecisions(db, id), ...listDecisions(db)]));
}

/** The team's dismissals and the pull request's rulings, as they were when the run started. */
function frozenDecisions(db: Database, id: string): Decision[] {
  const query =
    "SELECT json_extract(inputs, '$.guidance.dismissed', '$.subject.decisions') AS lists FROM run_inputs WHERE run = ?";
  return (JSON.parse(db.prepare(query).get(id).lists) as Decision[][]).flat();
}

function latestReviewId(db: Database): string {
  const query = `SELECT id FROM runs JOIN reviews ON reviews.run = runs.id
    WHERE state = 'finished' AND record ->> 'status' <> 'empty' ORDER BY updated_at DESC, runs.rowid DESC LIMIT 1`;
  const row = db.prepare(query).get();
  if (!row) throw new UserError("This repository has no finished review. Run `onus review` first.");
  return row.id;
}
