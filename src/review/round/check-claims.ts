import { type Finding, SHORT_SUMMARY_LENGTH } from "../../core/finding.ts";
import { shorten } from "../../core/text.ts";
import type { BotFinding, Verification } from "../../rounds/round.ts";
import { section } from "../find/preface.ts";
import { prepareReading, type Reading } from "../find/reading.ts";
import { blankRecord } from "../record.ts";
import type { Run } from "../run.ts";
import { examine } from "../verify/examine.ts";
import { claimOutcomes } from "./claim-outcomes.ts";

export const CLAIMS_STEP = "bot-claims";
const MAX_CLAIM_LENGTH = 3000;
const GRAVE = /^(P[01]|critical|major|high|important)$/i;
const SLIGHT = /^(P3|nit(pick)?|trivial|low)$/i;

const OUTSIDE_CLAIMS =
  "They are other review bots' comments, word for word. Some were made on earlier commits: the line may have moved, or the fault may be fixed. When you confirm one, give your own `scenario`. When you reject one, give `contradiction`, whatever its severity.";

export type BotClaim = BotFinding & { bot: string };

/** The `round` job: other bots' findings go through merging, verification and proof as our own would. */
export async function checkClaims(run: Run): Promise<Verification> {
  const claims = run.journal.read<BotClaim[]>(CLAIMS_STEP) ?? [];
  const record = blankRecord(run);
  const reading = await prepareReading(run, record, []);
  reading.preface += section("These claims", OUTSIDE_CLAIMS);
  const candidates = await Promise.all(claims.map((claim) => toCandidate(reading, claim)));
  await examine(
    run,
    record,
    reading,
    candidates.filter((candidate) => candidate !== undefined),
    "bots",
  );
  const checked = claimOutcomes(record, reading.merged, claims);
  const [errors, notes] = [[...new Set(record.errors)], [...new Set(record.notes)]];
  return { status: errors.length > 0 ? "failed" : "complete", claims: checked, notes, errors, usage: run.usage() };
}

/** Undefined for a finding that names no file that can be read. */
async function toCandidate({ locator }: Reading, claim: BotClaim): Promise<Finding | undefined> {
  const { id, bot, title, body, path, side = "new", severity = "" } = claim;
  const lines = path ? await locator.lines(path, side) : [];
  if (!path || lines.length === 0) return undefined;
  const line = Math.min(Math.max(claim.line ?? 1, 1), lines.length);
  return {
    id,
    severity: GRAVE.test(severity) ? "critical" : SLIGHT.test(severity) ? "nice-to-have" : "suggestion",
    confidence: "low",
    axis: "correctness",
    source: bot,
    summary: title,
    shortSummary: shorten(title, SHORT_SUMMARY_LENGTH),
    failureScenario: shorten(body || title || "No text.", MAX_CLAIM_LENGTH),
    locations: [{ path, line, side, snippet: lines[line - 1] }],
    evidence: { kind: "unverified" },
    status: "open",
  };
}
