import { UserError } from "../core/errors.ts";
import type { Database } from "./database.ts";

const POLL_MS = 300;

/** Asks whichever process works on the run to stop. */
export function requestCancellation(db: Database, run: string): void {
  db.prepare("INSERT OR IGNORE INTO cancellations VALUES (?)").run(run);
}

/** `signal` aborts when a cancellation is requested from now on. */
export function watchCancellation(db: Database, run: string): { signal: AbortSignal; close(): void } {
  const cancelled = new AbortController();
  db.prepare("DELETE FROM cancellations WHERE run = ?").run(run);
  const requested = db.prepare("SELECT 1 FROM cancellations WHERE run = ?");
  const check = () => requested.get(run) && cancelled.abort(new UserError("The review was cancelled in the Studio."));
  const timer = setInterval(check, POLL_MS).unref();
  return { signal: cancelled.signal, close: () => clearInterval(timer) };
}
