import { createRequire } from "node:module";
import type { DatabaseSyncInstance } from "@photostructure/sqlite";
import { messageOf, UserError } from "../core/errors.ts";

export type Database = DatabaseSyncInstance;

const BUSY_TIMEOUT_MS = 30_000;

/** Opens a database that several processes may write, and applies the migrations that it has not seen. */
export function openDatabase(path: string, migrations: readonly string[]): Database {
  const { DatabaseSync } = createRequire(import.meta.url)(
    "@photostructure/sqlite",
  ) as typeof import("@photostructure/sqlite");
  try {
    const db = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS });
    db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
    if (schemaVersion(db) !== migrations.length) transaction(db, () => migrate(db, path, migrations));
    return db;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `Cannot open ${path}: ${messageOf(error)}. Check its permissions; if it is damaged, move it away to start afresh.`,
    );
  }
}

function schemaVersion(db: Database): number {
  return (db.prepare("PRAGMA user_version").get() as { user_version: number }).user_version;
}

function migrate(db: Database, path: string, migrations: readonly string[]): void {
  const version = schemaVersion(db);
  if (version > migrations.length) throw new UserError(`${path} was written by a newer Onus. Upgrade Onus to open it.`);
  for (const migration of migrations.slice(version)) db.exec(migration);
  db.exec(`PRAGMA user_version = ${migrations.length}`);
}

/** Takes the write lock at once, so that a read inside cannot go stale. */
export function transaction<T>(db: Database, work: () => T): T {
  if (db.isTransaction) return work();
  db.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    db.exec("COMMIT");
    return result;
  } catch (error) {
    if (db.isTransaction) db.exec("ROLLBACK");
    throw error;
  }
}
