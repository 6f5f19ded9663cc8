import { z } from "zod";
import { Side } from "../core/change.ts";
import { Finding } from "../core/finding.ts";
import { Discarded, ReviewRecord, Usage } from "../core/review.ts";
import { PullRef } from "../core/subject.ts";

export const RoundRequest = z.object({
  pull: z.string().describe("The pull request's number or URL."),
  bots: z.array(z.string()).optional().describe("The bots to await. Every known bot that has appeared, if absent."),
  host: z.string().optional(),
  wait: z.boolean().optional().describe("Poll until every bot has settled."),
  timeoutMinutes: z.number().positive().max(1440).optional().describe("How long to wait. 20 if absent."),
  verify: z.boolean().optional().describe("Take the bots' open findings through Onus's verifier and proofs."),
  model: z.string().optional(),
  baseUrl: z.string().optional(),
  run: z.boolean().optional().describe("False runs none of the reviewed code."),
  trust: z.boolean().optional(),
  maxTokens: z.int().min(1).optional(),
});
export type RoundRequest = z.infer<typeof RoundRequest>;

export const BotFinding = z.object({
  id: z.string(),
  /** A finding in a review's `body` has no thread, so GitHub's list of conversations does not show it. */
  source: z.enum(["thread", "body"]),
  /** The commit that it was raised on. */
  commit: z.string(),
  title: z.string(),
  body: z.string(),
  /** In the bot's own words: `P1`, `High`, `Nitpick`. */
  severity: z.string().optional(),
  path: z.string().optional(),
  line: z.int().optional(),
  side: Side.optional(),
  outdated: z.boolean().optional(),
  resolved: z.boolean().optional(),
  url: z.string().optional(),
});
export type BotFinding = z.infer<typeof BotFinding>;

export const BotRound = z.object({
  login: z.string(),
  name: z.string(),
  state: z.enum(["clean", "findings", "running", "stale", "unconfirmed", "skipped", "silent", "unrecognised"]),
  commit: z.string().optional(),
  reason: z.string().optional(),
  remedy: z.string().optional(),
  url: z.string().optional(),
  /** Raised on the head. */
  findings: z.array(BotFinding),
  /** Raised on other commits, and not resolved. They do not decide the state. */
  earlier: z.array(BotFinding),
});
export type BotRound = z.infer<typeof BotRound>;

export const CheckedClaim = z.object({
  /** `confirmed` was traced through the code, but no run proves it. */
  outcome: z.enum(["proven", "confirmed", "refuted", "needs-person"]),
  title: z.string(),
  /** Every bot's finding that makes this claim. */
  sources: z.array(z.object({ bot: z.string(), id: z.string(), url: z.string().optional() })),
  path: z.string().optional(),
  line: z.int().optional(),
  reason: z.string(),
  contradiction: Discarded.shape.contradiction,
  /** With its evidence, when it stands. */
  finding: Finding.optional(),
});
export type CheckedClaim = z.infer<typeof CheckedClaim>;

export const Verification = z.object({
  status: z.enum(["complete", "waiting", "failed"]),
  claims: z.array(CheckedClaim),
  notes: z.array(z.string()),
  errors: z.array(z.string()),
  usage: Usage,
});
export type Verification = z.infer<typeof Verification>;

export const Round = z.object({
  schemaVersion: z.literal(1),
  pull: PullRef,
  head: z.string(),
  /** At least one bot is awaited, and each is clean. CI has no part in it. */
  clean: z.boolean(),
  bots: z.array(BotRound),
  /** Without the bots' own checks. */
  ci: z.object({
    state: z.enum(["none", "pending", "running", "passed", "failed"]),
    failed: z.array(z.string()),
    pending: z.array(z.string()),
  }),
  mergeable: z.string(),
  author: z.string(),
  /** Those who have reviewed or are asked to, the author aside. */
  reviewers: z.array(z.string()),
  mergedBy: z.string().nullable(),
  /** Lines that the base had added, that a merge of the base dropped, and that the head still lacks. */
  dropped: z.array(z.object({ merge: z.string(), path: z.string(), line: z.int(), text: z.string() })),
  next: z.array(z.string()),
  verification: Verification.optional(),
  /** In host mode, while the verification waits for answers. */
  tasks: ReviewRecord.shape.tasks,
});
export type Round = z.infer<typeof Round>;
