import { parseLedger } from "../../forge/ledger.ts";
import { readMark } from "../../forge/post-mark.ts";
import type { Bot, RawFinding, Statement } from "../bot.ts";

/** Onus posts as whoever ran it. Nothing that those accounts write counts, but a review's ledger. */
export function onus(viewer: string | undefined): Bot {
  return {
    login: "onus",
    name: "Onus",
    accounts: ["github-actions[bot]", ...(viewer ? [viewer] : [])],
    nudge: "Run `onus review PR --comment`, or its workflow.",
    read: ({ kind, body }) => (kind === "review" ? readLedger(body) : []),
  };
}

function readLedger(body: string): Statement[] {
  const ledger = parseLedger(readMark(body, true).body);
  if (!ledger) return [];
  const { commit, verdict, coverage } = ledger;
  const findings = ledger.findings
    .filter(({ status }) => status === "open")
    .map(
      ({ shortSummary, summary, severity, locations: [at] }): RawFinding => ({
        title: shortSummary,
        body: summary,
        severity,
        path: at?.path,
        line: at?.line,
        side: at?.side,
      }),
    );
  // Each ledger holds all that is still open, after rulings, so it replaces the ones before.
  const whole = { commit, replacesEarlier: true };
  if (findings.length > 0 || verdict === "block") return [{ says: "findings", findings, ...whole }];
  if (verdict === "ship" && coverage !== "partial") return [{ says: "clean", ...whole }];
  return [
    {
      says: "skipped",
      reason: "It lacked the evidence for a verdict.",
      remedy: "Read the reasons in its review.",
      ...whole,
    },
  ];
}
