import { z } from "zod";
import verifierBrief from "../../agents/briefs/verifier.md?raw";
import type { Task } from "../../agents/task.ts";
import type { Finding } from "../../core/finding.ts";
import { Reproduction } from "../../core/proof.ts";
import { passes } from "../../core/proof-outcome.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { count } from "../../core/text.ts";
import { section } from "../find/preface.ts";
import type { Reading } from "../find/reading.ts";
import type { Run } from "../run.ts";
import { claimContext } from "./claim-context.ts";
import {
  describeTrial,
  Fix,
  reproductionTool,
  type Trial,
  toSuggestion,
  tryReproduction,
  whyNoProofs,
} from "./trial.ts";
import { describeClaim, proofInstructions, type Ruling } from "./verifier-task.ts";

const REPAIR_ROUNDS = 2;

const Repair = z.object({
  action: z.enum(["mend", "withdraw", "leave"]),
  reason: z.string().trim().min(1),
  reproduction: Reproduction.optional(),
  fix: Fix.optional(),
});
type Repair = z.infer<typeof Repair>;

const REPAIR_LENS = `You confirmed this finding, but its reproduction did not prove it. Read the output and choose:
- mend: give a corrected \`reproduction\`, and \`fix\` if it changes. If the symptom shows before the change only because the feature was not there yet, make the reproduction check for the feature first.
- withdraw: the run shows that you were wrong.
- leave: it cannot be made to run here, or the fault really is older than the change.`;

interface Attempt {
  finding: Finding;
  reproduction: Reproduction;
  trial?: Trial;
  withdrawal?: string;
}

/** Runs the verifiers' reproductions, and sends those that prove nothing back to be mended. */
export async function prove(
  run: Run,
  record: ReviewRecord,
  reading: Reading,
  confirmed: Map<Finding, Ruling>,
  environment?: string,
): Promise<void> {
  if (!environment) {
    const anyCritical = [...confirmed.keys()].some(({ severity }) => severity === "critical");
    if (anyCritical) record.notes.push(`No finding was proven by running code: ${await whyNoProofs(run)}`);
    return;
  }
  const attempts = [...confirmed].flatMap(([finding, { reproduction }]): Attempt[] =>
    reproduction ? [{ finding, reproduction }] : [],
  );
  let open = attempts;
  for (let round = 1; open.length > 0; round++) {
    run.emit({ kind: "stage", stage: "prove", detail: count(open.length, "reproduction") });
    for (const attempt of open)
      attempt.trial = await tryReproduction(run, attempt.reproduction, attempt.finding.suggestion);
    const unproven = open.filter(({ trial }) => trial?.outcome !== "proven" && trial?.outcome !== "not-run");
    open = round <= REPAIR_ROUNDS ? await repair(run, reading, unproven, round, environment) : [];
  }
  for (const attempt of attempts) conclude(record, attempt);
}

/** Returns the attempts that were mended. A repair that fails leaves the last trial standing. */
async function repair(
  run: Run,
  reading: Reading,
  attempts: Attempt[],
  round: number,
  environment: string,
): Promise<Attempt[]> {
  const tasks: Task<Repair>[] = [];
  for (const { finding, reproduction, trial } of attempts) {
    tasks.push({
      name: `prove/${finding.id}/${round}`,
      role: "prover",
      title: `mend the proof of ${finding.shortSummary}`,
      system: verifierBrief,
      shared: reading.preface + proofInstructions(run, environment) + (await claimContext(run, reading, [finding])),
      lens: [
        section("Finding", describeClaim(finding)),
        section("Your reproduction", JSON.stringify(reproduction)),
        section("Its result (data)", describeTrial(trial as Trial)),
        REPAIR_LENS,
      ].join(""),
      tools: [...reading.tools, reproductionTool(run, reading)],
      toolBudget: reading.plan.toolBudget,
      schema: Repair,
      check: async (answer) =>
        answer.action === "mend" && !answer.reproduction ? ["To mend it, give the whole reproduction."] : [],
    });
  }
  const mended: Attempt[] = [];
  for (const [index, result] of (await run.ask(tasks)).entries()) {
    const attempt = attempts[index] as Attempt;
    if (result.kind !== "answered") continue;
    const { action, reason, reproduction, fix } = result.answer;
    if (action === "withdraw") attempt.withdrawal = reason;
    if (action !== "mend" || !reproduction) continue;
    if (fix) attempt.finding.suggestion = await toSuggestion(reading, fix);
    mended.push(Object.assign(attempt, { reproduction }));
  }
  return mended;
}

/** A bad proof never erases a finding: only a run that works can lower one. */
function conclude(record: ReviewRecord, { finding, reproduction, trial, withdrawal }: Attempt): void {
  if (!trial || finding.evidence.kind !== "traced") return;
  const { outcome, explanation, head, base, fixed } = trial;
  const { trace } = finding.evidence;
  if (finding.suggestion && fixed)
    finding.suggestion = passes(fixed) ? { ...finding.suggestion, checked: true } : undefined;
  if (outcome === "proven" && head) {
    finding.evidence = { kind: "proven", trace, proof: { reproduction, head, base, fixed } };
    return;
  }
  finding.evidence = { kind: "traced", trace, note: `Its reproduction proved nothing. ${explanation}` };
  if (outcome === "old") {
    finding.heldByMeasurement = "Its reproduction shows the same symptom before the change, so the fault is old.";
    if (finding.severity !== "critical") return;
    finding.severity = "suggestion";
    record.notes.push(`${finding.id} was lowered to a suggestion. ${finding.heldByMeasurement}`);
  } else if (outcome === "passes-at-head" || withdrawal) {
    finding.confidence = "low";
    finding.evidence = {
      kind: "unverified",
      note: withdrawal ? `The verifier withdrew it: ${withdrawal}` : finding.evidence.note,
    };
  }
}
