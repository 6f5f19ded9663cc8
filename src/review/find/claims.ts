import { type Finding, findingId, type Location, SHORT_SUMMARY_LENGTH } from "../../core/finding.ts";
import type { ReviewRecord } from "../../core/review.ts";
import { shorten } from "../../core/text.ts";
import type { Anchor, Claim } from "./answer.ts";
import type { Locator } from "./locator.ts";
import type { Reading, Scope } from "./reading.ts";

/** A file with no lines to quote (a rename, a link, a mode) is anchored at its top. */
async function locate(locator: Locator, scope: Scope, anchor: Anchor): Promise<Location | undefined> {
  const bare = scope.files.find(({ path, hunks }) => path === anchor.path && hunks.length === 0);
  return (
    (await locator.locate(anchor)) ??
    (bare && { path: bare.path, line: 1, side: bare.status === "deleted" ? "old" : "new" })
  );
}

async function locateAll(locator: Locator, scope: Scope, claim: Claim): Promise<Location[]> {
  const located = await Promise.all(claim.locations.map((anchor) => locate(locator, scope, anchor)));
  return located.filter((location) => location !== undefined);
}

export async function anchorProblems(locator: Locator, scope: Scope, claims: Claim[]): Promise<string[]> {
  const problems: string[] = [];
  for (const [index, claim] of claims.entries()) {
    if (!claim.scenario.trim() || (await locateAll(locator, scope, claim)).length > 0) continue;
    problems.push(
      `findings[${index}]: the snippet is not in ${JSON.stringify(claim.locations[0]?.path)}. Copy adjacent lines exactly, and give the file's full path.`,
    );
  }
  return problems;
}

/** Unverified findings for the claims that have a scenario and a place. */
export async function toCandidates(
  record: ReviewRecord,
  reading: Reading,
  scope: Scope,
  source: string,
  claims: Claim[],
): Promise<Finding[]> {
  const candidates: Finding[] = [];
  for (const claim of claims) {
    const { severity, axis, summary, title, scenario } = claim;
    const locations = await locateAll(reading.locator, scope, claim);
    if (!scenario.trim() || locations.length === 0) {
      const reason = scenario.trim() ? "Its snippet is not in the code." : "It has no failure scenario.";
      record.discarded.push({ id: findingId(summary), stage: "anchor", summary, reason, locations });
      continue;
    }
    candidates.push({
      id: await identify(reading, claim, locations[0] as Location),
      severity,
      confidence: "low",
      axis,
      source,
      summary,
      shortSummary: shorten(title.replace(/\s+/g, " ").trim().replace(/\.$/, ""), SHORT_SUMMARY_LENGTH),
      failureScenario: scenario,
      locations,
      evidence: { kind: "unverified" },
      status: "open",
    });
  }
  return candidates;
}

/**
 * An id is made from the text of a quoted line, so it survives moves and new wording. A model may quote a line more
 * or less next time, so any of them that was dismissed decides. A dismissed suggestion never covers a critical.
 */
async function identify(
  { locator, dismissed }: Reading,
  { axis, severity }: Claim,
  location: Location,
): Promise<string> {
  const { path, side, line, endLine = line } = location;
  const lines = (await locator.lines(path, side)).map((text) => text?.trim());
  const numbers = Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset);
  const telling = numbers.filter((number) => /[\p{L}\p{N}]/u.test(lines[number - 1] ?? ""));
  const idsAs = (weight: string) =>
    (telling.length > 0 ? telling : numbers).map((number) => {
      const text = lines[number - 1] ?? "";
      const twinsAbove = lines.slice(0, number - 1).filter((other) => other === text).length;
      return findingId(path, axis, weight, text, String(twinsAbove));
    });
  const ids = severity === "critical" ? idsAs("critical") : [...idsAs("other"), ...idsAs("critical")];
  return ids.find((id) => dismissed.has(id)) ?? (ids[0] as string);
}
