import type { Database } from "./database.ts";

/** The finished steps of one run. To resume is to run the pipeline again and find them here. */
export class Journal {
  constructor(
    private readonly db: Database,
    private readonly run: string,
  ) {}

  read<T>(name: string): T | undefined {
    const row = this.db.prepare("SELECT result FROM steps WHERE run = ? AND name = ?").get(this.run, name);
    return row ? (JSON.parse(row.result) as T) : undefined;
  }

  /** The first result stands; it is returned as a later read would see it. */
  write<T>(name: string, result: T): T {
    this.db.prepare("INSERT OR IGNORE INTO steps VALUES (?, ?, ?)").run(this.run, name, JSON.stringify(result ?? null));
    return this.read(name) as T;
  }

  /** Does the work unless it is done already. The result must be plain JSON. */
  async step<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    const done = this.read<T>(name);
    return done === undefined ? this.write(name, await work()) : done;
  }

  /** In name order. */
  list<T>(prefix: string): { name: string; result: T }[] {
    const query =
      "SELECT name, result FROM steps WHERE run = :run AND substr(name, 1, length(:prefix)) = :prefix ORDER BY name";
    const rows = this.db.prepare(query).all({ run: this.run, prefix }) as { name: string; result: string }[];
    return rows.map(({ name, result }) => ({ name, result: JSON.parse(result) as T }));
  }
}
