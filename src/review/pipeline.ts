import { holdByMeasurement } from "../checks/build/hold.ts";
import { MODEL_AXES } from "../core/axis.ts";
import { byImportance } from "../core/finding.ts";
import type { ReviewRecord } from "../core/review.ts";
import { audit } from "./audit.ts";
import { runChecks } from "./checks.ts";
import { groupIntoCohorts } from "./cohorts.ts";
import { find } from "./find/find.ts";
import { prepareReading } from "./find/reading.ts";
import { writeWalkthrough } from "./publishing/walkthrough.ts";
import { ruleOnEarlier } from "./pull/carry-forward.ts";
import { mergeEarlier } from "./pull/reconcile.ts";
import { setEvidence } from "./record.ts";
import type { Run } from "./run.ts";
import { examine } from "./verify/examine.ts";

const QUICK_FINDINGS = 10;

/** Each stage adds what it established to `record`. Every slow step is in the journal, so running again resumes. */
export async function pipeline(run: Run, record: ReviewRecord): Promise<void> {
  if (record.files.length === 0) return;
  record.cohorts = await groupIntoCohorts(run);
  const facts = await runChecks(run, record);
  const inDoubt = await ruleOnEarlier(run, record);

  if (run.options.model) {
    const reading = await prepareReading(run, record, facts);
    const candidates = await find(run, record, reading);
    if (run.options.effort === "low")
      record.findings.push(...candidates.toSorted(byImportance).slice(0, QUICK_FINDINGS));
    else await examine(run, record, reading, candidates, "first");
    if (run.options.effort === "high") await audit(run, record, reading);
  } else {
    const remedy = "Name a model with --model.";
    for (const axis of MODEL_AXES)
      setEvidence(record, { axis, state: "unavailable", note: "no model was named", remedy });
  }

  mergeEarlier(record, inDoubt);
  const held = holdByMeasurement(record.findings, record.tests);
  record.findings = held.findings;
  record.notes.push(...held.notes);
  record.findings.sort(byImportance);
  await writeWalkthrough(run, record);
}
