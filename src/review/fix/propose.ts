import { isBlocker } from "../../core/derive-axes.ts";
import { byPlace, type Finding } from "../../core/finding.ts";
import { type LineEdit, suggestedEdit } from "../../core/line-edit.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { fingerprint } from "../../core/text.ts";
import { loadReview } from "../../store/reviews.ts";
import { allOrWaiting } from "../ask.ts";
import { prepareReading } from "../find/reading.ts";
import { recordFailure } from "../record.ts";
import type { Run } from "../run.ts";
import { shard } from "../verify/examine.ts";
import { fixerTask, toEdits } from "./fixer-task.ts";

const BATCH_PREFIX = "fix/batch/";

/** What is to become of one finding. It is `fixed` only as long as nothing has spoken against its edits. */
export interface Proposal {
  finding: Finding;
  outcome: NonNullable<Finding["outcome"]>;
  reason: string;
  edits: LineEdit[];
}

export function skip(proposal: Proposal, reason: string): void {
  Object.assign(proposal, { outcome: "skipped", reason, edits: [] });
}

function withoutFixer({ options }: Run, finding: Finding): Proposal | undefined {
  const skipped = (reason: string): Proposal => ({ finding, outcome: "skipped", reason, edits: [] });
  if (finding.status !== "open") return skipped(`It is ${finding.status}.`);
  if (finding.confidence === "low" || finding.evidence.kind === "unverified")
    return skipped("It was not verified, so a person has to judge it.");
  if (finding.suggestion?.checked)
    return {
      finding,
      outcome: "fixed",
      reason: "Applied the suggested fix.",
      edits: [suggestedEdit(finding.suggestion)],
    };
  return options.model ? undefined : skipped("No model was named to write a fix. Review again with --model and --fix.");
}

async function askFixers(run: Run, record: ReviewRecord, findings: Finding[]): Promise<Proposal[]> {
  const reading = await prepareReading(run, record, []);
  const batches = shard(findings.toSorted(byPlace), reading.diffRoom / 4);
  const tasks = [];
  for (const batch of batches) tasks.push(await fixerTask(run, reading, batch));
  const proposals: Proposal[] = [];
  for (const [index, result] of (await run.ask(tasks)).entries()) {
    if (result.kind === "failed") recordFailure(record, result.error);
    for (const finding of batches[index] ?? []) {
      const answer = result.kind === "answered" && result.answer.outcomes.find(({ id }) => id === finding.id);
      const unanswered = result.kind === "cut" ? "The budget ran out first." : "Its fixer gave no valid answer.";
      const proposal: Proposal = { finding, outcome: "skipped", reason: unanswered, edits: [] };
      proposals.push(proposal);
      if (!answer) continue;
      const { edits, problems } = await toEdits(run, reading, answer.edits);
      Object.assign(proposal, { outcome: answer.outcome, reason: answer.reason, edits });
      if (problems[0]) skip(proposal, problems[0]);
      else if (answer.outcome === "no_change_needed" && isBlocker(finding))
        proposal.reason += ` A fixer's word clears no critical: if you agree, run \`onus decide ${finding.id} dismiss\`.`;
    }
  }
  return proposals;
}

/** One proposal for each finding, in their order. Nothing is run or written. */
export async function propose(run: Run, record: ReviewRecord, findings: Finding[]): Promise<Proposal[]> {
  const proposals = findings.flatMap((finding) => withoutFixer(run, finding) ?? []);
  const rest = findings.filter((finding) => !proposals.some((proposal) => proposal.finding === finding));
  if (rest.length > 0) {
    const ids = rest.map(({ id }) => id);
    run.journal.write(BATCH_PREFIX + fingerprint(ids), ids);
    proposals.push(...(await askFixers(run, record, rest)));
  }
  return proposals.sort((a, b) => findings.indexOf(a.finding) - findings.indexOf(b.finding));
}

/** Puts every question that a fix of this review has put, for `onus answer` to find its task among them. */
export function replayFixers(run: Run): Promise<unknown> {
  const review = loadReview(run.db, run.id);
  const batches = run.journal.list<string[]>(BATCH_PREFIX);
  return allOrWaiting(
    batches.map(({ result: ids }) =>
      askFixers(
        run,
        review,
        review.findings.filter(({ id }) => ids.includes(id)),
      ),
    ),
  );
}
