/** One entry a format version. A released entry never changes: add the next one. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    -- The same command finds its waiting run by this.
    key TEXT NOT NULL,
    series TEXT NOT NULL,
    target TEXT NOT NULL,
    head TEXT NOT NULL,
    state TEXT NOT NULL,
    pid INTEGER NOT NULL,
    host TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
  );
  CREATE INDEX runs_by_key ON runs (key);
  CREATE INDEX runs_by_series ON runs (series);

  -- Large and seldom rewritten, so kept apart from the rows that are.
  CREATE TABLE run_inputs (run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE, inputs TEXT NOT NULL);
  CREATE TABLE reviews (run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE, record TEXT NOT NULL);

  CREATE TABLE steps (
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    name TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (run, name)
  );

  CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    event TEXT NOT NULL
  );
  CREATE INDEX events_by_run ON events (run, sequence);

  CREATE TABLE decisions (
    sequence INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    action TEXT NOT NULL,
    decided_by TEXT NOT NULL,
    decided_at TEXT NOT NULL,
    reason TEXT
  );

  CREATE TABLE artifacts (
    id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    run TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    title TEXT NOT NULL,
    blocks TEXT NOT NULL,
    created_at TEXT NOT NULL,
    PRIMARY KEY (id, revision)
  );

  CREATE TABLE cohort_notes (
    series TEXT NOT NULL,
    cohort TEXT NOT NULL,
    summary TEXT,
    diagrams TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (series, cohort)
  );

  CREATE TABLE leases (
    name TEXT PRIMARY KEY,
    pid INTEGER NOT NULL,
    host TEXT NOT NULL,
    since INTEGER NOT NULL,
    expires INTEGER NOT NULL
  );

  -- Runs that another process has asked to stop.
  CREATE TABLE cancellations (run TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE);

  CREATE TABLE viewed (series TEXT NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (series, path));

  CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  `,
];
