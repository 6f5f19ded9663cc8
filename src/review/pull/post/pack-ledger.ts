import type { Evidence, Finding } from "../../../core/finding.ts";
import { shorten } from "../../../core/text.ts";
import { formatLedger, type Ledger } from "../../../forge/ledger.ts";

const PROSE_LENGTH = 600;

function withoutOutputs(evidence: Evidence): Evidence {
  if (evidence.kind === "measured") return { kind: "measured", detail: evidence.detail };
  if (evidence.kind !== "proven") return evidence;
  const { reproduction, head, base, fixed } = evidence.proof;
  const brief = (run: typeof head) => ({ ...run, output: shorten(run.output, PROSE_LENGTH) });
  return {
    ...evidence,
    proof: { reproduction, head: brief(head), base: base && brief(base), fixed: fixed && brief(fixed) },
  };
}

function abridged(finding: Finding, length: number, places: number): Finding {
  const { evidence } = finding;
  return {
    ...finding,
    summary: shorten(finding.summary, length),
    failureScenario: shorten(finding.failureScenario, length),
    locations: finding.locations.slice(0, places).map((location) => ({
      ...location,
      snippet: (location.snippet ?? "").length > length ? undefined : location.snippet,
    })),
    evidence:
      evidence.kind === "measured"
        ? { kind: "measured", detail: shorten(evidence.detail, length) }
        : evidence.kind === "unverified"
          ? { kind: "unverified" }
          : { kind: "traced", trace: "Verified in an earlier round." },
    suggestion: undefined,
  };
}

/** From most to least: the next round can rerun a reproduction only if the ledger had room for it. */
const DETAIL: ((finding: Finding) => Finding)[] = [
  (finding) => ({ ...finding, evidence: withoutOutputs(finding.evidence) }),
  (finding) => abridged(finding, PROSE_LENGTH, 10),
  (finding) => abridged(finding, 80, 1),
];

/** The ledger in at most `size` characters. If findings must be left out, the round is no anchor for the next. */
export function packLedger(ledger: Ledger, size: number): string {
  let findings = ledger.findings;
  for (const reduce of DETAIL) {
    findings = ledger.findings.map(reduce);
    const text = formatLedger({ ...ledger, findings });
    if (text.length <= size) return text;
  }
  findings.sort((a, b) => Number(b.severity === "critical") - Number(a.severity === "critical"));
  for (;;) {
    findings = findings.slice(0, Math.floor(findings.length * 0.8));
    const text = formatLedger({ ...ledger, coverage: "partial", findings });
    if (text.length <= size || findings.length === 0) return text;
  }
}
