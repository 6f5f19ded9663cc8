import { MODEL_AXES } from "../../core/axis.ts";
import type { Decision } from "../../core/decision.ts";
import { evidenceFor } from "../../core/derive-axes.ts";
import type { Finding } from "../../core/finding.ts";
import type { ReviewRecord } from "../../core/review.ts";
import type { PullRef, Subject } from "../../core/subject.ts";
import { compareText, fingerprint } from "../../core/text.ts";
import type { Conversation } from "../../forge/forge.ts";
import { type Ledger, parseLedger } from "../../forge/ledger.ts";
import type { Database } from "../../store/database.ts";
import { findRecord } from "../../store/reviews.ts";
import { listRuns, runInputs } from "../../store/runs.ts";

/** How far back this clone's own reviews are searched for an anchor. */
const LOCAL_ROUNDS = 8;

/** A high-effort review of the pull request, from this clone's store or from a posted ledger. */
export type EarlierRound = Omit<Ledger, "verdict" | "event" | "posted" | "digest">;

export function pullSeries({ host, repository, number }: Pick<PullRef, "host" | "repository" | "number">): string {
  return `pull:${host}/${repository}#${number}`.toLowerCase();
}

/** Oldest first. A ledger counts only from our own account. */
export function postedLedgers(conversation: Conversation | undefined): (Ledger & { key: string })[] {
  return (conversation?.reviews ?? []).flatMap(({ ours, key, body }) => {
    const ledger = ours ? parseLedger(body) : undefined;
    return ledger && key ? { ...ledger, key } : [];
  });
}

/** Oldest first. */
export function earlierRounds(db: Database, series: string, conversation: Conversation | undefined): EarlierRound[] {
  const rounds = new Map<string, EarlierRound>(postedLedgers(conversation).map((ledger) => [ledger.review, ledger]));
  let found = 0;
  for (const { id, state } of listRuns(db, { series })) {
    const record = state === "finished" ? findRecord(db, id) : undefined;
    if (record?.effort !== "high" || record.status === "empty") continue;
    rounds.set(id, { ...roundOf(record, runInputs(db, id).subject), decisions: rounds.get(id)?.decisions ?? [] });
    if (++found === LOCAL_ROUNDS) break;
  }
  return [...rounds.values()].sort((a, b) => compareText(a.at, b.at));
}

/**
 * Every finding that some round raised and no later one ruled fixed. Two clones can review without seeing each
 * other, so the last round alone may not know them all.
 */
export function unfixedFindings(rounds: EarlierRound[]): Finding[] {
  const unfixed = new Map<string, Finding>();
  const last = rounds.at(-1);
  for (const { round, commit, findings, fixed } of rounds) {
    for (const id of fixed) unfixed.delete(id);
    for (const finding of findings) {
      const ruling = commit === last?.commit ? (finding.earlier?.ruling ?? "standing") : "undecided";
      const earlier = { round: finding.earlier?.round ?? round, ruling };
      unfixed.set(finding.id, { ...finding, status: "open", decision: undefined, earlier });
    }
  }
  return [...unfixed.values()];
}

export function roundOf(record: ReviewRecord, subject: Subject): Omit<EarlierRound, "decisions"> {
  const ruled = new Set(record.findings.map(({ id }) => id));
  // A run that failed before it ruled on what it inherited has fixed nothing.
  const findings: Finding[] = [...record.findings, ...subject.inherited.filter(({ id }) => !ruled.has(id))];
  return {
    round: subject.round?.number ?? 1,
    review: record.id,
    at: record.startedAt,
    commit: record.head,
    base: record.base,
    model: record.model ?? undefined,
    coverage: !readEverything(record) || !subject.round?.contextRead ? "partial" : subject.light ? "light" : "complete",
    // An issue is held against the whole change, or not at all.
    issues: subject.scope ? undefined : subject.pull?.issues.map(({ reference }) => issueKey(reference)),
    findings: findings.filter(({ status }) => status !== "resolved"),
    fixed: findings.filter(({ status }) => status === "resolved").map(({ id }) => id),
  };
}

/** A ledger is public, and an issue's repository may not be. */
export function issueKey(reference: string): string {
  return fingerprint([reference.toLowerCase()], 8);
}

function readEverything(record: ReviewRecord): boolean {
  return (
    record.status === "complete" &&
    record.files.every(({ coverage }) => coverage !== "unread") &&
    MODEL_AXES.every((axis) => !["partial", "unavailable"].includes(evidenceFor(record, axis).state)) &&
    record.audit?.end !== "budget" &&
    record.audit?.end !== "failed"
  );
}

/** Rulings that someone made with `onus decide` and that a posted ledger carries. */
export function carriedDecisions(rounds: EarlierRound[]): Decision[] {
  return rounds.flatMap(({ decisions }) => decisions);
}
