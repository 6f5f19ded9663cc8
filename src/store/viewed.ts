import type { Database } from "./database.ts";

/** A mark holds while the file's diff has this digest. */
interface ViewedMark {
  path: string;
  digest: string;
}

export function setViewed(db: Database, series: string, { path, digest }: ViewedMark, viewed: boolean): void {
  if (viewed) db.prepare("INSERT OR REPLACE INTO viewed VALUES (?, ?, ?)").run(series, path, digest);
  else db.prepare("DELETE FROM viewed WHERE series = ? AND path = ?").run(series, path);
}

export function viewedMarks(db: Database, series: string): ViewedMark[] {
  return db.prepare("SELECT path, digest FROM viewed WHERE series = ? ORDER BY path").all(series);
}
