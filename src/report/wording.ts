import { contractState } from "../core/derive-axes.ts";
import type { Finding, Location } from "../core/finding.ts";
import { passes } from "../core/proof-outcome.ts";
import type { Review } from "../core/review.ts";
import { count, listSome } from "../core/text.ts";
import type { Heading } from "./headings.ts";

export const VERDICT_NAMES = { ship: "Ship", hold: "Hold", block: "Block" } as const;
export const SEVERITY_NAMES = {
  critical: "Critical",
  suggestion: "Suggestion",
  "nice-to-have": "Nice to have",
} as const;

export function shortCommit(commit: string): string {
  return commit.slice(0, 10);
}

export function diffFigures({ files }: Review): string {
  const sum = (key: "added" | "deleted") => files.reduce((total, file) => total + file[key], 0).toLocaleString("en-US");
  return `${count(files.length, "file")}, +${sum("added")} −${sum("deleted")}`;
}

export function coverageFigures({ files }: Review): string {
  const figures = (["read", "unread", "exempt"] as const).map((state) => [
    files.filter(({ coverage }) => coverage === state).length,
    state,
  ]);
  return figures
    .filter(([number]) => number)
    .map((figure) => figure.join(" "))
    .join(", ");
}

export function cost({ usage, model, seconds }: Review): string {
  const time = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  if (usage.requests === 0) return `no model calls, ${time}`;
  const [input, cached, output] = [usage.inputTokens, usage.cachedTokens, usage.outputTokens].map((tokens) =>
    tokens.toLocaleString("en-US"),
  );
  if (/^(host|acp:)/i.test(model ?? ""))
    return `${count(usage.requests, "task")}, about ${input} tokens of prompts and ${output} of answers, ${time}`;
  return `${count(usage.requests, "request")}, ${input} tokens in (${cached} cached), ${output} out, ${time}`;
}

export function disposition(review: Review): string {
  const open = review.findings.filter(({ status }) => status === "open");
  if (review.status === "empty") return "nothing to review";
  if (review.status === "waiting") return `waiting for ${count(review.tasks?.length ?? 0, "answer")}`;
  const outcome = review.verdict
    ? VERDICT_NAMES[review.verdict]
    : `no verdict, ${count(open.length, "unverified finding")}`;
  if (review.status === "failed") return `failed (${outcome})`;
  const fixed = review.findings.filter((finding) => finding.outcome === "fixed").length;
  return fixed > 0 ? `${outcome} as reviewed; ${fixed} fixed since, ${open.length} left open` : outcome;
}

export function closingLine(review: Review): string {
  return `Review complete: ${review.target.replace(/\s+/g, " ")} — ${disposition(review)}`;
}

interface FindingGroup {
  title: Heading;
  findings: Finding[];
  settled?: boolean;
}

/** Findings in the groups that every report shows, leaving out empty ones. */
export function findingGroups({ findings, effort }: Review): FindingGroup[] {
  const open = findings.filter(({ status }) => status === "open");
  const groups: FindingGroup[] = [
    { title: "Findings", findings: open.filter(({ confidence }) => confidence === "high") },
    {
      title: effort === "low" ? "Unverified findings" : "Needs human review",
      findings: open.filter(({ confidence }) => confidence === "low"),
    },
    { title: "Resolved", findings: findings.filter(({ status }) => status === "resolved"), settled: true },
    { title: "Dismissed", findings: findings.filter(({ status }) => status === "dismissed"), settled: true },
  ];
  return groups.filter((group) => group.findings.length > 0);
}

export interface Detail {
  label: string;
  text: string;
  /** Shown as a block, not as prose. */
  code?: boolean;
}

/** All that is known about a finding, in the order in which every format shows it. */
export function findingDetails({
  failureScenario,
  evidence,
  suggestion,
  heldByMeasurement,
  earlier,
  outcome,
  outcomeReason,
}: Finding): Detail[] {
  const details: (Detail | false | undefined | "")[] = [
    { label: "Scenario", text: failureScenario },
    "trace" in evidence && { label: "Trace", text: evidence.trace },
    evidence.kind === "measured" && { label: "Measured", text: evidence.detail },
    evidence.kind === "measured" && evidence.output && { label: "Output", text: evidence.output.trimEnd(), code: true },
    "note" in evidence && evidence.note && { label: "Note", text: evidence.note },
    heldByMeasurement && { label: "Lowered", text: heldByMeasurement },
    earlier && { label: "Earlier", text: `Raised in round ${earlier.round}; ${earlier.ruling}.` },
    ...proofDetails(evidence),
    suggestion && {
      label: `Fix for ${suggestion.path}:${suggestion.line}${suggestion.endLine > suggestion.line ? `-${suggestion.endLine}` : ""}${suggestion.checked ? " (fix checked)" : ""}`,
      text: suggestion.replacement,
      code: true,
    },
    outcome && {
      label: "Outcome",
      text: `${outcome.replaceAll("_", " ")}${outcomeReason ? `: ${outcomeReason}` : ""}`,
    },
  ];
  return details.filter((detail) => !!detail);
}

export function proofDetails(evidence: Finding["evidence"]): Detail[] {
  if (evidence.kind !== "proven") return [];
  const { reproduction, head, base, fixed } = evidence.proof;
  const runs = Object.entries({ "After the change": head, "Before the change": base, "With the fix": fixed });
  return [
    ...reproduction.files.map(({ path, content }) => ({
      label: `Reproduction ${path}`,
      text: content.trimEnd(),
      code: true,
    })),
    { label: "Command", text: reproduction.command, code: true },
    ...runs.flatMap(([when, run]) =>
      run
        ? [
            {
              label: `${when}: ${passes(run) ? "passes" : `fails (${run.exitCode === null ? "stopped" : `exit ${run.exitCode}`})`}`,
              text: run.output.trimEnd() || "(no output)",
              code: true,
            },
          ]
        : [],
    ),
  ];
}

/** For formats that take one plain message a finding. */
export function findingAsText(finding: Finding): string {
  return [
    finding.summary,
    ...findingDetails(finding).map(({ label, text, code }) => `${label}:${code ? "\n" : " "}${text}`),
  ].join("\n\n");
}

export function settlement({ decision, outcome, outcomeReason, earlier }: Finding): string {
  if (decision) return `by ${decision.by}${decision.reason ? `: ${decision.reason}` : ""}`;
  return outcome ? `${outcome.replaceAll("_", " ")}: ${outcomeReason}` : (earlier?.ruling ?? "");
}

/** The contract changes that weigh on the verdict, for formats that list problems by line. */
export function contractDiagnostics({
  contract,
}: Review): { id: string; text: string; blocking: boolean; location: Location }[] {
  return contract
    .filter((change) => contractState(change) !== "pass")
    .map((change) => {
      const { id, detail, operations, location } = change;
      const text = `${operations.length > 0 ? `${listSome(operations)}: ` : ""}${detail}`;
      return {
        id,
        text,
        blocking: contractState(change) === "fail",
        location: { path: location.file, line: Math.max(location.line, 1), side: location.side },
      };
    });
}
