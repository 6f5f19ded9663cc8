import type { Task } from "../../agents/task.ts";
import { byImportance, byPlace, type Finding } from "../../core/finding.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { count, estimateTokens } from "../../core/text.ts";
import type { Reading } from "../find/reading.ts";
import { recordFailure } from "../record.ts";
import type { Run } from "../run.ts";
import { mergeByModel } from "./merge.ts";
import { prove } from "./prove.ts";
import { applyRulings } from "./rulings.ts";
import { proofEnvironment } from "./trial.ts";
import { describeClaim, type Ruling, type VerifierAnswer, verifierTask } from "./verifier-task.ts";

const SHARD_SIZE = 8;

/** Takes claims through merging, verification and proof, into the record. Returns those that are left standing. */
export async function examine(
  run: Run,
  record: ReviewRecord,
  reading: Reading,
  candidates: Finding[],
  round: string,
): Promise<Finding[]> {
  // A dismissed claim stays dismissed, and is not paid for again.
  record.findings.push(...candidates.filter(({ id }) => reading.dismissed.has(id)));
  const known = record.findings.toSorted(byImportance);
  const fresh = candidates.filter(({ id }) => !reading.dismissed.has(id));
  if (fresh.length === 0) return [];

  run.emit({ kind: "stage", stage: "verify", detail: count(fresh.length, "claim") });
  record.findings.push(...fresh);
  const claims = (fresh.length > SHARD_SIZE ? await mergeByModel(run, reading, fresh, round) : fresh).toSorted(byPlace);
  record.findings = [...known, ...claims];

  const environment = await proofEnvironment(run);
  const shards = shard(claims, reading.diffRoom / 4);
  const tasks: Task<VerifierAnswer>[] = [];
  for (const part of shards) tasks.push(await verifierTask(run, reading, { round, claims: part, known, environment }));
  const rulings = new Map<Finding, Ruling>();
  (await run.ask(tasks)).forEach((result, index) => {
    if (result.kind === "failed") recordFailure(record, result.error);
    if (result.kind === "cut") record.notes.push("The budget ran out before every claim was verified.");
    for (const claim of shards[index] ?? []) {
      const ruling = result.kind === "answered" ? result.answer.rulings.find(({ id }) => id === claim.id) : undefined;
      if (ruling) rulings.set(claim, ruling);
      else
        claim.evidence = {
          kind: "unverified",
          note: result.kind === "cut" ? "The budget ran out before it was verified." : "Its verifier failed.",
        };
    }
  });
  await applyRulings(run, record, reading, rulings);

  const standing = claims.filter((claim) => record.findings.includes(claim));
  await prove(
    run,
    record,
    reading,
    new Map([...rulings].filter(([, { ruling }]) => ruling === "confirmed")),
    environment,
  );
  for (const finding of standing) run.emit({ kind: "finding", finding });
  return standing;
}

/** Even shards of neighbouring claims, each small enough for the model's window. */
export function shard(claims: Finding[], tokens: number): Finding[][] {
  const longest = Math.max(...claims.map((claim) => estimateTokens(describeClaim(claim))));
  const most = Math.max(1, Math.min(SHARD_SIZE, Math.floor(tokens / longest)));
  const size = Math.ceil(claims.length / Math.ceil(claims.length / most));
  return Array.from({ length: Math.ceil(claims.length / size) }, (_, index) =>
    claims.slice(index * size, (index + 1) * size),
  );
}
