import { findSnippet, quotes } from "../../core/anchors.ts";
import type { Finding } from "../../core/finding.ts";
import type { ReviewRecord } from "../../core/review.ts";
import type { Reading } from "../find/reading.ts";
import type { Run } from "../run.ts";
import { absorb } from "./merge.ts";
import { toSuggestion } from "./trial.ts";
import type { Ruling } from "./verifier-task.ts";

const COMMENT = /(^|\s)(\/\/|\/\*|\*|#|--|;|%|<!--|"""|''')/;

/** Applies verifiers' rulings to claims that are already in the record. Only a checked quote removes a critical. */
export async function applyRulings(
  run: Run,
  record: ReviewRecord,
  reading: Reading,
  rulings: Map<Finding, Ruling>,
): Promise<void> {
  const removed = new Set<Finding>();
  const doubt = (finding: Finding, note: string) =>
    Object.assign(finding, { confidence: "low", evidence: { kind: "unverified", note } });
  for (const [finding, { ruling, trace, severity, scenario, contradiction, fix }] of rulings) {
    if (ruling === "confirmed") {
      finding.confidence = "high";
      finding.evidence = { kind: "traced", trace };
      finding.severity = severity ?? finding.severity;
      finding.failureScenario = scenario?.trim() || finding.failureScenario;
      finding.suggestion = fix && (await toSuggestion(reading, fix));
    } else if (ruling === "unsure") {
      doubt(finding, `The verifier could not settle it: ${trace}`);
    } else if (ruling === "rejected") {
      const checked = contradiction && (await holds(run, reading, contradiction));
      if (finding.severity !== "critical" || checked) {
        const quoted = contradiction ? `\n${contradiction.path}: ${contradiction.quote}` : "";
        record.discarded.push({
          id: finding.id,
          stage: "verify",
          summary: finding.summary,
          reason: trace + quoted,
          locations: finding.locations,
          contradiction: checked ? { ...contradiction, line: await lineOf(reading, contradiction) } : undefined,
        });
        removed.add(finding);
      } else doubt(finding, `The verifier doubted it, but quoted no code that contradicts it: ${trace}`);
    }
  }

  const byId = new Map(record.findings.map((finding) => [finding.id, finding]));
  for (const [finding, { ruling, duplicateOf }] of rulings) {
    if (ruling !== "duplicate") continue;
    const original = byId.get(duplicateOf ?? "");
    if (!original || rulings.get(original)?.ruling === "duplicate") {
      doubt(finding, "The verifier called it a duplicate of a claim that it did not rule on.");
    } else if (!removed.has(original)) {
      if (original.evidence.kind !== "measured") absorb(original, finding);
      removed.add(finding);
    } else if (finding.severity === "critical" && original.severity !== "critical") {
      doubt(finding, "The verifier called it a duplicate of a claim that it rejected with no quote.");
    } else removed.add(finding);
    if (original && removed.has(finding)) reading.merged.set(finding.id, original.id);
  }
  record.findings = record.findings.filter((finding) => !removed.has(finding));
}

async function lineOf({ locator }: Reading, { ground, path, quote }: NonNullable<Ruling["contradiction"]>) {
  return findSnippet(await locator.lines(path, ground === "old" ? "old" : "new"), quote)[0]?.line;
}

async function holds(
  { subject }: Run,
  { locator }: Reading,
  { ground, path, quote }: NonNullable<Ruling["contradiction"]>,
): Promise<boolean> {
  const isQuoted = (lines: (string | undefined)[]) =>
    lines.some((line) => line?.trim()) &&
    quotes(
      lines.map((line) => line ?? ""),
      quote,
    );
  if (ground === "code") return isQuoted(await locator.lines(path, "new"));
  if (ground === "old") return !subject.change.whole && isQuoted(await locator.lines(path, "old"));
  const file = subject.change.files.find((each) => each.path === path);
  return (file?.hunks ?? []).some(({ lines }) => {
    const current = lines.filter((line) => line[0] !== "-").map((line) => line.slice(1));
    return isQuoted(current) && (file?.kind === "docs" || current.some((line) => COMMENT.test(line)));
  });
}
