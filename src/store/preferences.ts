import type { Database } from "./database.ts";

export function readPreference(db: Database, name: string): string | undefined {
  return db.prepare("SELECT value FROM preferences WHERE name = ?").get(name)?.value;
}

export function writePreference(db: Database, name: string, value: string): void {
  db.prepare("INSERT OR REPLACE INTO preferences VALUES (?, ?)").run(name, value);
}
