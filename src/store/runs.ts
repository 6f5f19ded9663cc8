import { randomBytes } from "node:crypto";
import { UserError } from "../core/errors.ts";
import type { RunInputs } from "../core/run-inputs.ts";
import { isAlive, thisProcess } from "../system/process-identity.ts";
import { type Database, transaction } from "./database.ts";

/** `interrupted` is a run that was cancelled, or whose process died. */
export type RunState = "running" | "waiting" | "interrupted" | "finished";

export interface RunRow {
  id: string;
  key: string;
  series: string;
  target: string;
  head: string;
  state: RunState;
  pid: number;
  host: string;
  createdAt: number;
  updatedAt: number;
}

const SELECT =
  "SELECT id, key, series, target, head, state, pid, host, created_at AS createdAt, updated_at AS updatedAt FROM runs";

function withTrueState(row: RunRow): RunRow {
  return { ...row, state: row.state === "running" && !isAlive(row) ? "interrupted" : row.state };
}

export function createRun(db: Database, key: string, inputs: RunInputs): string {
  const id = randomBytes(4).toString("hex");
  const { series, target, change } = inputs.subject;
  const { pid, host } = thisProcess();
  const now = Date.now();
  transaction(db, () => {
    db.prepare("INSERT INTO runs VALUES (?, ?, ?, ?, ?, 'running', ?, ?, ?, ?)").run(
      id,
      key,
      series,
      target,
      change.head,
      pid,
      host,
      now,
      now,
    );
    db.prepare("INSERT INTO run_inputs VALUES (?, ?)").run(id, JSON.stringify(inputs));
  });
  return id;
}

export function setRunState(db: Database, id: string, state: RunState): void {
  const { pid, host } = thisProcess();
  db.prepare("UPDATE runs SET state = ?, pid = ?, host = ?, updated_at = ? WHERE id = ?").run(
    state,
    pid,
    host,
    Date.now(),
    id,
  );
}

/** Begins the series of a run of `onus round --verify`, which is no review. */
export const ROUND_SERIES = "round:";

/** Keeps its time, so that an expired run stays expired. */
export function stopWaiting(db: Database, id: string): void {
  db.prepare("UPDATE runs SET state = 'interrupted' WHERE id = ? AND state = 'waiting'").run(id);
}

/** Newest first. Reviews only, unless `rounds` is set. */
export function listRuns(
  db: Database,
  filter: { key?: string; series?: string; limit?: number; rounds?: boolean } = {},
): RunRow[] {
  const { key = null, series = null, limit = -1, rounds = false } = filter;
  const query = `${SELECT} WHERE (:key IS NULL OR key = :key) AND (:series IS NULL OR series = :series) AND (:rounds OR series NOT LIKE '${ROUND_SERIES}%') ORDER BY rowid DESC LIMIT :limit`;
  return (db.prepare(query).all({ key, series, limit, rounds: Number(rounds) }) as RunRow[]).map(withTrueState);
}

export function findRun(db: Database, id: string): RunRow | undefined {
  const row = db.prepare(`${SELECT} WHERE id = ?`).get(id) as RunRow | undefined;
  return row && withTrueState(row);
}

export function unknownReview(id: string): UserError {
  return new UserError(`No review has the id "${id}" in this repository. \`onus show --list\` lists them.`);
}

export function runInputs(db: Database, id: string): RunInputs {
  const row = db.prepare("SELECT inputs FROM run_inputs WHERE run = ?").get(id) as { inputs: string } | undefined;
  if (!row) throw unknownReview(id);
  return JSON.parse(row.inputs) as RunInputs;
}

/** For what may change after a run has started: a pull request's rulings, and the limits of a resumed run. */
export function updateRunInputs(db: Database, id: string, update: (inputs: RunInputs) => RunInputs): void {
  transaction(db, () => {
    db.prepare("UPDATE run_inputs SET inputs = ? WHERE run = ?").run(JSON.stringify(update(runInputs(db, id))), id);
  });
}
