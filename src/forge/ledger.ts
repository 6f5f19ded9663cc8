import { deflateRawSync, inflateRawSync } from "node:zlib";
import { z } from "zod";
import { Decision } from "../core/decision.ts";
import { Finding } from "../core/finding.ts";

const MAX_INFLATED_BYTES = 8 * 1024 * 1024;
const LEDGER = /(?:^|\n)<!-- onus-ledger:v1 ([A-Za-z0-9+/=]+) -->$/;

const commit = z.string().regex(/^[0-9a-f]{7,64}$/);

/** What a posted review leaves on the pull request, so that CI or another clone can continue from it. */
export const Ledger = z.object({
  round: z.int().min(1),
  /** The review's id, and when it started. */
  review: z.string(),
  at: z.string(),
  commit,
  base: commit,
  /** Absent when there was none, or attribution is off. */
  model: z.string().optional(),
  /** `light` read the whole diff but no tree. A `partial` round is never an anchor for the next. */
  coverage: z.enum(["complete", "light", "partial"]),
  /** Fingerprints of the issues that it was checked against. */
  issues: z.array(z.string()).optional(),
  verdict: z.enum(["ship", "hold", "block"]),
  /** As posted, after any downgrade. */
  event: z.enum(["approve", "comment", "request-changes"]),
  /** Open and dismissed ones. */
  findings: z.array(Finding),
  /** The ids that this round ruled fixed. */
  fixed: z.array(z.string()),
  /** The ids of the open findings that the pull request shows, inline or in a summary. */
  posted: z.array(z.string()),
  /** Rulings made with `onus decide`. Those made in comments are read from the comments. */
  decisions: z.array(Decision),
  /** Fingerprints the verdict and what it rests on, so that saying it twice is noticed. */
  digest: z.string(),
});
export type Ledger = z.infer<typeof Ledger>;

/** An HTML comment, which must be the body's last line. */
export function formatLedger(ledger: Ledger): string {
  return `<!-- onus-ledger:v1 ${deflateRawSync(JSON.stringify(ledger)).toString("base64")} -->`;
}

/** Anyone can write a ledger: the caller checks whose comment this is. A damaged one counts as none. */
export function parseLedger(body: string): Ledger | undefined {
  const encoded = LEDGER.exec(body.trimEnd())?.[1];
  if (!encoded) return undefined;
  try {
    const json = inflateRawSync(Buffer.from(encoded, "base64"), { maxOutputLength: MAX_INFLATED_BYTES });
    return Ledger.parse(JSON.parse(json.toString()));
  } catch {
    return undefined;
  }
}
