import type { Cohort } from "../core/cohort.ts";
import type { Diagram } from "../core/diagram.ts";
import { type Database, transaction } from "./database.ts";

// Notes belong to a cohort's key within a series, so they outlive a push or a rebase.

export function saveCohortSummary(db: Database, series: string, key: string, summary: string): void {
  const upsert =
    "INSERT INTO cohort_notes (series, cohort, summary) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET summary = excluded.summary";
  db.prepare(upsert).run(series, key, summary);
}

/** A diagram takes the place of an earlier one with the same title. */
export function saveCohortDiagram(db: Database, series: string, key: string, diagram: Diagram): void {
  const upsert =
    "INSERT INTO cohort_notes (series, cohort, diagrams) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET diagrams = excluded.diagrams";
  transaction(db, () => {
    const others = cohortNotes(db, series, key).diagrams?.filter(({ title }) => title !== diagram.title) ?? [];
    db.prepare(upsert).run(series, key, JSON.stringify([...others, diagram]));
  });
}

export function cohortNotes(db: Database, series: string, key: string): Pick<Cohort, "summary" | "diagrams"> {
  const row = db.prepare("SELECT summary, diagrams FROM cohort_notes WHERE series = ? AND cohort = ?").get(series, key);
  return row ? { summary: row.summary ?? undefined, diagrams: JSON.parse(row.diagrams) as Diagram[] } : {};
}
