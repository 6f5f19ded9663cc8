import type { ProgressEvent } from "../core/progress.ts";
import type { Database } from "./database.ts";

/** Progress is stored so that another process can follow a run. */
export function appendEvent(db: Database, run: string, event: ProgressEvent): void {
  db.prepare("INSERT INTO events (run, event) VALUES (?, ?)").run(run, JSON.stringify(event));
}

export function eventsAfter(db: Database, run: string, sequence = 0): { sequence: number; event: ProgressEvent }[] {
  const rows = db
    .prepare("SELECT sequence, event FROM events WHERE run = ? AND sequence > ? ORDER BY sequence")
    .all(run, sequence);
  return rows.map((row) => ({ sequence: row.sequence as number, event: JSON.parse(row.event) as ProgressEvent }));
}
