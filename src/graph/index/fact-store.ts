import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fingerprint } from "../../core/text.ts";
import { type Database, openDatabase, transaction } from "../../store/database.ts";
import { packagePath } from "../../system/paths.ts";

export const PARSER_PROGRAM = "dist/parse.worker.js";

/** A blob's facts as text, which is parsed only when a question reaches the file. */
export interface StoredFacts {
  outline: string;
  uses: string;
  /** The names that the uses ask for, joined by spaces. */
  names: string;
}

export interface Verdict {
  skipped: string | null;
  partial: number;
}

export type Parsed = StoredFacts & Verdict;

const SCHEMA = `
  CREATE TABLE blobs (
    id INTEGER PRIMARY KEY, reader TEXT NOT NULL, key TEXT NOT NULL, skipped TEXT, partial INTEGER NOT NULL,
    day INTEGER NOT NULL, UNIQUE (reader, key));
  CREATE TABLE facts (
    id INTEGER PRIMARY KEY REFERENCES blobs ON DELETE CASCADE,
    outline TEXT NOT NULL, names TEXT NOT NULL, uses TEXT NOT NULL)`;
const FILE = "graph.db";
const KEEP_DAYS = 30;
const AMONG_KEYS = "reader = ? AND key IN (SELECT value FROM json_each(?))";

/** When the index last grew; undefined if the repository has none. */
export function indexedAt(dataDir: string): Date | undefined {
  return statSync(join(dataDir, FILE), { throwIfNoEntry: false })?.mtime;
}

/** The cache of facts by blob. Nothing in it is needed: it may be deleted at any time. */
export class FactStore {
  private readonly db: Database;
  private readonly today = Math.floor(Date.now() / 86_400_000);
  // The bundle names its chunks by their content, so this changes whenever any reader does.
  private readonly reader = fingerprint([readFileSync(packagePath(PARSER_PROGRAM), "utf8")]);

  constructor(dataDir: string) {
    this.db = openDatabase(join(dataDir, FILE), [SCHEMA]);
  }

  /** Runs `work` once more on an empty cache if this one is damaged. */
  static async use<T>(dataDir: string, work: (store: FactStore) => Promise<T>): Promise<T> {
    const attempt = async () => {
      const store = new FactStore(dataDir);
      return work(store).finally(() => store.db.close());
    };
    return attempt().catch((error: unknown) => {
      if (!/not a database|malformed|newer Onus/.test(String(error))) throw error;
      for (const suffix of ["", "-wal", "-shm"]) rmSync(join(dataDir, FILE + suffix), { force: true });
      return attempt();
    });
  }

  /** Marks these as in use, and drops what nobody has asked for in a month. */
  known(keys: string[]): Map<string, Verdict> {
    const among = [this.reader, JSON.stringify(keys)];
    const rows = this.db.prepare(`SELECT key, skipped, partial, day FROM blobs WHERE ${AMONG_KEYS}`).all(...among);
    if (rows.length < keys.length || rows.some((row) => row.day !== this.today)) {
      transaction(this.db, () => {
        this.db
          .prepare(`UPDATE blobs SET day = ? WHERE day < ? AND ${AMONG_KEYS}`)
          .run(this.today, this.today, ...among);
        this.db.prepare("DELETE FROM blobs WHERE day < ?").run(this.today - KEEP_DAYS);
      });
    }
    return new Map(rows.map((row) => [row.key, row]));
  }

  save(batch: [key: string, parsed: Parsed][]): void {
    const blob = this.db.prepare(
      "INSERT OR IGNORE INTO blobs (reader, key, skipped, partial, day) VALUES (?, ?, ?, ?, ?)",
    );
    const facts = this.db.prepare("INSERT INTO facts (id, outline, names, uses) VALUES (?, ?, ?, ?)");
    transaction(this.db, () => {
      for (const [key, { skipped, partial, outline, names, uses }] of batch) {
        const { changes, lastInsertRowid } = blob.run(this.reader, key, skipped, partial, this.today);
        if (changes && !skipped) facts.run(lastInsertRowid, outline, names, uses);
      }
    });
  }

  load(keys: string[]): Map<string, StoredFacts> {
    const query = `SELECT key, outline, names, uses FROM blobs JOIN facts USING (id) WHERE ${AMONG_KEYS}`;
    const rows = this.db.prepare(query).all(this.reader, JSON.stringify(keys));
    return new Map(rows.map((row) => [row.key, row]));
  }
}
