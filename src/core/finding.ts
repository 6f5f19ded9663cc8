import { z } from "zod";
import { AxisName } from "./axis.ts";
import { Side } from "./change.ts";
import { Decision } from "./decision.ts";
import { Proof } from "./proof.ts";
import { compareText, fingerprint } from "./text.ts";

export const SHORT_SUMMARY_LENGTH = 60;

export const Severity = z.enum(["critical", "suggestion", "nice-to-have"]);
export type Severity = z.infer<typeof Severity>;

export const Location = z.object({
  path: z.string(),
  line: z.int().min(1),
  endLine: z.int().min(1).optional(),
  side: Side,
  /** The code at these lines when it was reviewed. */
  snippet: z.string().optional(),
});
export type Location = z.infer<typeof Location>;

export const Evidence = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("proven"), trace: z.string(), proof: Proof }),
  z.object({ kind: z.literal("measured"), detail: z.string(), output: z.string().optional() }),
  /** `note` says why there is no proof. */
  z.object({ kind: z.literal("traced"), trace: z.string(), note: z.string().optional() }),
  z.object({ kind: z.literal("unverified"), note: z.string().optional() }),
]);
export type Evidence = z.infer<typeof Evidence>;

/** One local edit: `replacement` takes the place of whole lines at the head. */
export const Suggestion = z.object({
  path: z.string(),
  line: z.int().min(1),
  endLine: z.int().min(1),
  replacement: z.string(),
  /** The proof passes with this edit applied. */
  checked: z.boolean(),
});
export type Suggestion = z.infer<typeof Suggestion>;

export const Finding = z.object({
  id: z.string(),
  severity: Severity,
  confidence: z.enum(["high", "low"]),
  axis: AxisName,
  /** The lens or check that raised it. */
  source: z.string(),
  summary: z.string(),
  shortSummary: z.string().max(SHORT_SUMMARY_LENGTH),
  failureScenario: z.string().min(1),
  locations: z.array(Location).min(1),
  evidence: Evidence,
  status: z.enum(["open", "resolved", "dismissed"]),
  suggestion: Suggestion.optional(),
  outcome: z.enum(["fixed", "skipped", "no_change_needed"]).optional(),
  outcomeReason: z.string().optional(),
  /** The measurement that lowered it from critical. */
  heldByMeasurement: z.string().optional(),
  /** Set on a finding carried over from an earlier round of a pull request. */
  earlier: z.object({ round: z.int(), ruling: z.enum(["fixed", "standing", "undecided"]) }).optional(),
  decision: Decision.optional(),
});
export type Finding = z.infer<typeof Finding>;

/** `identity` holds what the finding is about (a path, a snippet, a test's name) and never a line number. */
export function findingId(...identity: string[]): string {
  return `f-${fingerprint(
    identity.map((part) => part.replace(/\s+/g, " ").trim()),
    8,
  )}`;
}

export function overlap(a: Location, b: Location): boolean {
  return a.path === b.path && a.side === b.side && a.line <= (b.endLine ?? b.line) && b.line <= (a.endLine ?? a.line);
}

export function formatLocation({ path, line, endLine }: Pick<Location, "path" | "line" | "endLine">): string {
  return `${path}:${line}${endLine && endLine !== line ? `-${endLine}` : ""}`;
}

const EVIDENCE_ORDER: Evidence["kind"][] = ["proven", "measured", "traced", "unverified"];

export function byImportance(a: Finding, b: Finding): number {
  return (
    Severity.options.indexOf(a.severity) - Severity.options.indexOf(b.severity) ||
    Number(a.confidence === "low") - Number(b.confidence === "low") ||
    EVIDENCE_ORDER.indexOf(a.evidence.kind) - EVIDENCE_ORDER.indexOf(b.evidence.kind) ||
    byPlace(a, b)
  );
}

export function byPlace({ locations: [a] }: Finding, { locations: [b] }: Finding): number {
  return compareText(a?.path ?? "", b?.path ?? "") || (a?.line ?? 0) - (b?.line ?? 0);
}
