import type { Decision } from "../core/decision.ts";
import type { Database } from "./database.ts";

export function recordDecision(db: Database, { id, action, by, at, reason }: Decision): void {
  db.prepare("INSERT INTO decisions (id, action, decided_by, decided_at, reason) VALUES (?, ?, ?, ?, ?)").run(
    id,
    action,
    by,
    at,
    reason ?? null,
  );
}

/** Oldest first. */
export function listDecisions(db: Database): Decision[] {
  const rows = db
    .prepare('SELECT id, action, decided_by AS "by", decided_at AS at, reason FROM decisions ORDER BY sequence')
    .all();
  return rows.map((row) => ({ ...row, reason: row.reason ?? undefined }) as Decision);
}
