import { UserError } from "../core/errors.ts";
import { isAlive, type ProcessIdentity, thisProcess } from "../system/process-identity.ts";
import { type Database, transaction } from "./database.ts";

interface Holder extends ProcessIdentity {
  since: number;
  expires: number;
}

/**
 * Runs `work` while no other process of this clone holds the lease `name`, and refuses if one does. A lease ends
 * with its process; `minutes` ends one whose process cannot be asked, or whose id was given to another.
 */
export async function withLease<T>(
  db: Database,
  { name, activity, minutes }: { name: string; activity: string; minutes: number },
  work: () => Promise<T>,
): Promise<T> {
  const { pid, host } = thisProcess();
  const since = Date.now();
  transaction(db, () => {
    const holder = db.prepare("SELECT * FROM leases WHERE name = ?").get(name) as Holder | undefined;
    if (holder && holder.expires > since && isAlive(holder)) {
      throw new UserError(
        `${activity} by process ${holder.pid} on ${holder.host}, since ${new Date(holder.since).toISOString()}. Wait for it, or stop that process.`,
      );
    }
    const expires = since + Math.ceil(minutes * 60_000);
    db.prepare("INSERT OR REPLACE INTO leases VALUES (?, ?, ?, ?, ?)").run(name, pid, host, since, expires);
  });
  try {
    return await work();
  } finally {
    db.prepare("DELETE FROM leases WHERE name = ? AND pid = ? AND since = ?").run(name, pid, since);
  }
}
