import type { CheckResult } from "../checks/check.ts";
import { CHECKS, type CheckEntry } from "../checks/checks.ts";
import { messageOf } from "../core/errors.ts";
import type { ReviewRecord } from "../core/review.ts";
import { setEvidence } from "./record.ts";
import type { Run } from "./run.ts";

export type Fact = NonNullable<CheckResult["facts"]>[number];

/** With a model, the checks leave it at least this share of the time. */
const MODEL_SHARE = 0.5;

/** Runs the checks that need no model, and returns what they have to tell the readers. */
export async function runChecks(run: Run, record: ReviewRecord): Promise<Fact[]> {
  const time = run.budget.lastAnswer - Date.now();
  const deadline = Date.now() + time * (run.options.model ? 1 - MODEL_SHARE : 1);
  const results: CheckResult[] = [];
  for (const entry of CHECKS) {
    const result = await run.journal.step(`check/${entry.name}`, () => runCheck(run, record, entry, results, deadline));
    results.push(result);
    if (result.evidence) setEvidence(record, result.evidence);
    for (const list of [
      "findings",
      "tests",
      "contract",
      "snapshots",
      "dependencies",
      "ci",
      "notes",
      "errors",
    ] as const) {
      Object.assign(record, { [list]: [...record[list], ...(result[list] ?? [])] });
    }
    for (const finding of result.findings ?? []) run.emit({ kind: "finding", finding });
  }
  return results.flatMap(({ facts }) => facts ?? []);
}

async function runCheck(
  run: Run,
  { cohorts }: ReviewRecord,
  entry: CheckEntry,
  earlier: CheckResult[],
  deadline: number,
): Promise<CheckResult> {
  const { name, axis, light, load } = entry;
  const unavailable = (note: string, remedy?: string): CheckResult =>
    axis ? { evidence: { axis, state: "unavailable", note, remedy } } : {};
  if (run.options.effort === "low" && run.options.model)
    return unavailable("not run at low effort", "Run with --effort medium.");
  if (run.options.skip?.includes(name)) return unavailable("left out by --skip", "Review without --skip.");
  if (run.subject.light && !light)
    return unavailable("only the diff was at hand", "Review from a clone of that repository.");
  const progress = (detail: string) => run.emit({ kind: "stage", stage: "checks", detail });
  try {
    const result = await (await load())({ ...run, runId: run.id, cohorts, earlier, deadline, progress });
    run.signal.throwIfAborted();
    return result;
  } catch (error) {
    run.signal.throwIfAborted();
    return { ...unavailable("the check crashed"), errors: [`The ${name} check failed: ${messageOf(error)}`] };
  }
}
