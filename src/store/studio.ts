import { randomBytes } from "node:crypto";
import { mkdirSync } from "node:fs";
import { userPath } from "../system/paths.ts";
import { type Database, openDatabase, transaction } from "./database.ts";
import { readPreference, writePreference } from "./preferences.ts";

const MIGRATIONS = [
  `
  CREATE TABLE repositories (path TEXT PRIMARY KEY);
  CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  `,
];

/** The user's own database: what the Studio keeps that belongs to no one repository. */
export function openStudioDatabase(): Database {
  mkdirSync(userPath("data", "studio"), { recursive: true, mode: 0o700 });
  return openDatabase(userPath("data", "studio", "studio.db"), MIGRATIONS);
}

/** What the Studio's tokens are made from. */
export function studioSecret(db: Database, { renew = false }): string {
  return transaction(db, () => {
    const secret = (!renew && readPreference(db, "secret")) || randomBytes(32).toString("hex");
    writePreference(db, "secret", secret);
    return secret;
  });
}

export function listedRepositories(db: Database): string[] {
  return db
    .prepare("SELECT path FROM repositories ORDER BY path")
    .all()
    .map((row) => row.path);
}

export function setListed(db: Database, path: string, listed: boolean): void {
  db.prepare(listed ? "INSERT OR IGNORE INTO repositories VALUES (?)" : "DELETE FROM repositories WHERE path = ?").run(
    path,
  );
}
