import { existsSync } from "node:fs";
import { HOST_TASK_PREFIX, type HostTask } from "../../agents/runners/host.ts";
import { removeRunFolder, runFolder } from "../../git/checkout.ts";
import type { Database } from "../../store/database.ts";
import { Journal } from "../../store/journal.ts";
import { findRecord } from "../../store/reviews.ts";
import { listRuns, type RunRow, stopWaiting } from "../../store/runs.ts";
import { TASK_PREFIX } from "../ask.ts";

/** A run that nobody has touched for this long gives up its tree. */
export const WAITING_EXPIRY_MS = 12 * 3600 * 1000;

export function pendingTasks(journal: Journal): HostTask[] {
  const issued = journal.list<HostTask>(HOST_TASK_PREFIX).map(({ result }) => result);
  return issued.filter(({ name }) => journal.read(TASK_PREFIX + name) === undefined);
}

/** The unfinished run that the same command should go on with, so that no answer is paid for twice. */
export async function waitingRun(db: Database, key: string, head: string): Promise<RunRow | undefined> {
  const [run] = listRuns(db, { key, limit: 1 });
  if (!run || (run.state !== "waiting" && run.state !== "interrupted") || isExpired(run)) return undefined;
  if (run.head === head) return run;
  if (run.state === "waiting" && new Journal(db, run.id).list(TASK_PREFIX).length > 0) return run;
  await abandon(db, run);
  return undefined;
}

/** The finished review whose fixers were put to a host, so that `review --fix` goes on with them. */
export function waitingFix(db: Database, key: string, head: string): RunRow | undefined {
  const [run] = listRuns(db, { key, limit: 1 });
  if (run?.state !== "finished" || isExpired(run)) return undefined;
  const journal = new Journal(db, run.id);
  const asked = journal.list(`${HOST_TASK_PREFIX}fix/`).length > 0;
  const answered = journal.list(`${TASK_PREFIX}fix/`).length > 0;
  const applied = findRecord(db, run.id)?.findings.some(({ outcome }) => outcome);
  return asked && !applied && (answered || run.head === head) ? run : undefined;
}

/** Clears what expired and killed runs left on disk. Their journals stay. */
export async function expireRuns(db: Database): Promise<void> {
  for (const run of listRuns(db, { rounds: true })) {
    const isOver = run.state === "interrupted" || (run.state === "finished" && isExpired(run));
    if (run.state === "waiting" ? isExpired(run) : isOver && existsSync(runFolder(run.id))) await abandon(db, run);
  }
}

function isExpired(run: RunRow): boolean {
  return Date.now() - run.updatedAt > WAITING_EXPIRY_MS;
}

async function abandon(db: Database, run: RunRow): Promise<void> {
  stopWaiting(db, run.id);
  await removeRunFolder(run.id);
}
