import type { Effort } from "../core/review.ts";
import type { Database } from "./database.ts";

interface RunOverview {
  effort: Effort;
  model: string | null;
  files: number;
  /** A pull request's title, or the message of the change's only commit. */
  message: string | null;
  /** Of a pull request of this repository. */
  pr: number | null;
}

const known = new WeakMap<Database, Map<string, RunOverview>>();

/** A run's inputs are large and these parts never change, so each run is read once. */
export function runOverview(db: Database, id: string): RunOverview {
  const runs = known.get(db) ?? new Map<string, RunOverview>();
  known.set(db, runs);
  const query = `SELECT inputs ->> '$.options.effort' AS effort, inputs ->> '$.options.model' AS model,
    json_array_length(inputs, '$.subject.change.files') AS files,
    coalesce(inputs ->> '$.subject.pull.title',
      iif(json_array_length(inputs, '$.subject.intent') = 1, inputs ->> '$.subject.intent[0]', NULL)) AS message,
    iif(inputs ->> '$.subject.light', NULL, inputs ->> '$.subject.pull.ref.number') AS pr FROM run_inputs WHERE run = ?`;
  const overview = runs.get(id) ?? (db.prepare(query).get(id) as RunOverview);
  runs.set(id, overview);
  return overview;
}
