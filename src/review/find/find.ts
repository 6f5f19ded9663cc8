import { type AxisEvidence, MODEL_AXES, type ModelAxis } from "../../core/axis.ts";
import type { Finding } from "../../core/finding.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { count, listSome } from "../../core/text.ts";
import { setEvidence } from "../record.ts";
import type { Run } from "../run.ts";
import { mergeAlike } from "../verify/merge.ts";
import { type Outcome, read } from "./read.ts";
import type { Reading } from "./reading.ts";
import { roster } from "./roster.ts";

/** Sends out the finders, records what they provably read, and returns what they claim. */
export async function find(run: Run, record: ReviewRecord, reading: Reading): Promise<Finding[]> {
  const assignments = roster(run, reading);
  if (assignments.length > 0) run.emit({ kind: "stage", stage: "find", detail: count(assignments.length, "reader") });
  const { outcomes, candidates } = await read(run, record, reading, assignments);

  const unfinished = outcomes.filter(({ end }) => end !== "answered");
  const unread = new Set([
    ...reading.unreadable,
    ...unfinished.flatMap(({ scope }) => scope.files.map(({ path }) => path)),
  ]);
  for (const file of record.files) if (file.coverage === "unread" && !unread.has(file.path)) file.coverage = "read";
  for (const axis of MODEL_AXES) setEvidence(record, evidence(axis, record, reading, unfinished));
  return mergeAlike(candidates, record.findings);
}

function evidence(axis: ModelAxis, record: ReviewRecord, { unreadable }: Reading, unfinished: Outcome[]): AxisEvidence {
  const ends = new Set(unfinished.filter(({ lens }) => lens.axes.includes(axis)).map(({ end }) => end));
  const partial = (note: string, remedy: string): AxisEvidence => ({ axis, state: "partial", note, remedy });
  if (ends.has("failed")) return partial("a reader failed", "Review again, or with a stronger model.");
  if (ends.has("cut")) return partial("the budget ran out before all was read", "Allow more time or tokens.");
  if (unreadable.length > 0) {
    return partial(
      `${listSome(unreadable)} could not be put before the model`,
      "Split the file, use a larger window, or mark it linguist-generated on the base branch.",
    );
  }
  if (record.files.every(({ coverage }) => coverage === "exempt"))
    return { axis, state: "not-applicable", note: "every file is exempt" };
  return { axis, state: "pass" };
}
