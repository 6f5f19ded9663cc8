import { isAlive } from "../system/process-identity.ts";
import type { Database } from "./database.ts";

/** Differs after any write, by this connection or by another. */
export function writeVersion(db: Database): string {
  return db.prepare("SELECT data_version || ' ' || total_changes() AS version FROM pragma_data_version").get().version;
}

/** A process that dies writes nothing, yet its runs change state. */
export function liveRunCount(db: Database): number {
  return db.prepare("SELECT pid, host FROM runs WHERE state = 'running'").all().filter(isAlive).length;
}
