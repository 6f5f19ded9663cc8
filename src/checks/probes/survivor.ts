import { type Finding, findingId, SHORT_SUMMARY_LENGTH } from "../../core/finding.ts";
import { count, shorten } from "../../core/text.ts";
import type { Probe } from "./plan.ts";

/** The finding for a probe under which `passed` tests passed: all that there are, or only the nearest. */
export function survivor(
  { kind, what, path, line, snippet, shown }: Probe,
  passed: number,
  allTests: boolean,
): Finding {
  const tests = count(passed, allTests ? "test" : "nearby test");
  return {
    id: findingId("probe", path, what, shown),
    severity: "suggestion",
    confidence: allTests || kind === "source" ? "high" : "low",
    axis: "test-gap",
    source: "probes",
    summary: `No test ${allTests ? "" : "near the change "}fails when ${what}. ${kind === "source" ? "If the change alters behaviour, add a test that fails without it." : "Add a test that does."}`,
    shortSummary: shorten(
      `No test fails if ${what.replace("the change to the source", "the source change")}`,
      SHORT_SUMMARY_LENGTH,
    ),
    failureScenario: "A later edit breaks this code as shown, and the tests stay green.",
    locations: [{ path, line, side: "new", snippet }],
    evidence: { kind: "measured", detail: `${tests} still passed when ${what}.`, output: shown },
    status: "open",
  };
}
