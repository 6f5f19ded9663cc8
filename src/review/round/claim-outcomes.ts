import { groupBy } from "../../core/collections.ts";
import type { ReviewRecord } from "../../core/review.ts";
import type { CheckedClaim } from "../../rounds/round.ts";
import type { Reading } from "../find/reading.ts";
import type { BotClaim } from "./check-claims.ts";

const ORDER: CheckedClaim["outcome"][] = ["proven", "confirmed", "needs-person", "refuted"];

/** Every claim appears once, under the claim that it was merged into. None is refuted without code that was checked. */
export function claimOutcomes(record: ReviewRecord, merged: Reading["merged"], claims: BotClaim[]): CheckedClaim[] {
  const rootOf = (id: string): string => (merged.has(id) ? rootOf(merged.get(id) as string) : id);
  const checked = [...groupBy(claims, ({ id }) => rootOf(id))].map(([id, group]): CheckedClaim => {
    const { title, path, line } = group.find((claim) => claim.id === id) as BotClaim;
    const sources = group.map(({ bot, id, url }) => ({ bot, id, url }));
    return { ...outcomeOf(record, id), title, path, line, sources };
  });
  return checked.sort((a, b) => ORDER.indexOf(a.outcome) - ORDER.indexOf(b.outcome));
}

function outcomeOf(
  { findings, discarded }: ReviewRecord,
  id: string,
): Pick<CheckedClaim, "outcome" | "reason" | "finding" | "contradiction"> {
  const finding = findings.find((each) => each.id === id);
  const evidence = finding?.evidence;
  if (evidence?.kind === "proven") return { outcome: "proven", reason: evidence.trace, finding };
  if (evidence?.kind === "traced") return { outcome: "confirmed", reason: evidence.trace, finding };
  if (evidence?.kind === "unverified")
    return { outcome: "needs-person", reason: evidence.note ?? "It was not verified." };
  const rejected = discarded.find((each) => each.id === id);
  if (!rejected) return { outcome: "needs-person", reason: "It names no file that can be read at the head." };
  const { reason, contradiction } = rejected;
  if (contradiction)
    return {
      outcome: "refuted",
      reason: reason.replace(`\n${contradiction.path}: ${contradiction.quote}`, ""),
      contradiction,
    };
  return {
    outcome: "needs-person",
    reason: `The verifier doubted it, but quoted no code that contradicts it: ${reason}`,
  };
}
