import type { AxisEvidence } from "../../core/axis.ts";
import { count, listSome } from "../../core/text.ts";
import type { Refusal } from "../../sandbox/permission.ts";
import type { Delta, Failure } from "./delta.ts";
import { gist, labelOf } from "./failure-findings.ts";
import type { Measurement } from "./measure.ts";
import { executed, type SuiteRun } from "./run-suite.ts";

const SET_COMMAND = "commands.test in .onus/config.yaml";

export function stopOf({ suite, stopped, milliseconds }: SuiteRun): Refusal {
  const command = `\`${suite.command}\``;
  if (stopped === "time") {
    return {
      reason: `${command} was stopped at its time limit, after ${Math.round(milliseconds / 1000)} s`,
      remedy: `Mend the test that hangs; for a slow suite, raise testTimeoutSeconds and --timeout-minutes, or narrow ${SET_COMMAND}.`,
    };
  }
  if (stopped === "output") {
    return { reason: `${command} was stopped for printing more than 64 MiB`, remedy: "Make the tests print less." };
  }
  return {
    reason: `${command} deleted the tree that it ran in`,
    remedy: "Mend the test that deletes the project's files.",
  };
}

/** `hasTests`: either side has files that look like tests. */
export function buildEvidence(
  { runs, problems }: Measurement,
  { failures, newlyStopped }: Delta,
  hasTests: boolean,
): AxisEvidence {
  const ran = runs.flatMap(executed);
  const withCause = (cause: Failure["cause"]) => failures.filter((failure) => failure.cause === cause);
  const named = (cause: Failure["cause"], what: string) => {
    const labels = withCause(cause).map(({ test }) => labelOf(test));
    return labels.length > 0 ? [`${labels.length} ${what} (${listSome(labels)})`] : [];
  };
  const gaps: Refusal[] = [
    ...problems,
    ...runs
      .filter(({ stopped }) => stopped)
      .map((run) => {
        const { reason, remedy } = stopOf(run);
        return {
          reason: reason + (newlyStopped.includes(run.suite) ? ", though it finishes at the base" : ""),
          remedy,
        };
      }),
    ...named("unknown", "failed and could not be compared with the base").map((reason) => ({
      reason,
      remedy: `Run them yourself; if they need a network or a service, leave them out of ${SET_COMMAND}.`,
    })),
  ];
  const isRed = withCause("new").length > 0;
  const idle = runs.filter((run) => run.suite.role === "test" && !run.stopped && executed(run).length === 0);
  const unloaded = failures.find(({ suite, cause }) => cause === "old" && idle.some((run) => run.suite === suite));
  if (unloaded && (hasTests || ran.length > 0)) {
    gaps.push({
      reason: `no test executed: \`${unloaded.suite.command}\` cannot start on either side (${gist(unloaded.test.message)})`,
      remedy: `Install what it lacks, or set ${SET_COMMAND}.`,
    });
  } else if (ran.length === 0 && gaps.length === 0 && !isRed && withCause("flaky").length === 0) {
    if (!hasTests) {
      const note = ["no tests on either side", ...named("old", "failing to build at the base too")].join("; ");
      return { axis: "build", state: "not-applicable", note };
    }
    const reason = idle[0]
      ? `no test executed under \`${idle[0].suite.command}\``
      : "no test executed: Onus knows no runner for these tests";
    gaps.push({ reason, remedy: `Set ${SET_COMMAND}.` });
  }
  const passed = ran.filter(({ status }) => status === "passed").length;
  const warnings = [...named("old", "failing at the base too"), ...named("flaky", "flaky, passing on a second try")];
  const note = [
    ...(ran.length > 0 ? [`${count(passed, "test")} passed`] : []),
    ...(isRed ? [`${withCause("new").length} newly failing`] : []),
    ...gaps.map(({ reason }) => reason),
    ...(ran.length > 0 || !unloaded ? warnings : []),
  ].join("; ");
  if (gaps.length === 0) return { axis: "build", state: warnings.length > 0 || isRed ? "warn" : "pass", note };
  const remedy = [...new Set(gaps.map((gap) => gap.remedy))].join(" ");
  return { axis: "build", state: ran.length > 0 ? "partial" : "unavailable", note, remedy };
}
