import { type ChangedFile, changedLines } from "../../core/change.ts";
import { type Finding, findingId, SHORT_SUMMARY_LENGTH } from "../../core/finding.ts";
import { count, shorten } from "../../core/text.ts";
import { affectedTests } from "../build/affected-tests.ts";
import type { Check, CheckContext, CheckResult } from "../check.ts";
import { openHarness } from "./harness.ts";
import { changedSources, type Probe, planProbes } from "./plan.ts";
import { endOfCode } from "./syntax.ts";

const BUDGET_MS = 240_000;
/** No language loads a file that holds this. */
const UNLOADABLE = ")]} not code (\n";

/** Asks whether the change's tests test anything, by breaking its code and watching them. */
export const checkProbes: Check = async (context) => {
  const { files, whole } = context.subject.change;
  const runs = context.earlier.flatMap(({ tests = [] }) => tests);
  const green =
    runs.some(({ passed }) => passed > 0) &&
    !runs.some(({ failures }) => failures.some(({ cause }) => cause === "new"));
  if (context.options.effort !== "high" || whole || !green) return {};
  const testFiles = files.filter(({ kind, added }) => kind === "test" && added > 0).map(({ path }) => path);
  if (
    testFiles.length === 0 &&
    !(await Promise.all(files.map((file) => addsInlineTests(context, file)))).includes(true)
  )
    return {};
  const sources = await changedSources(context);
  if (sources.length === 0) return {};

  context.progress("probing the tests");
  const end = Math.min(Date.now() + BUDGET_MS, context.deadline);
  const attempt = openHarness(context, end);
  const tests = await affectedTests(context);
  const baseline = await attempt([], { tests });
  if (baseline.outcome !== "passed")
    return skipped(baseline.outcome === "late" ? "time ran out" : "the affected tests do not pass by themselves");
  const options = { tests, hangMs: baseline.milliseconds * 3 + 10_000 };
  const spoil = (paths: string[]) =>
    attempt(
      paths.map((path) => ({ path, content: UNLOADABLE })),
      options,
    );
  const probes = await planProbes(context, sources);
  if ((await spoil(sources.map(({ file }) => file.path))).outcome === "passed") {
    if ((await spoil(testFiles)).outcome !== "failed")
      return skipped("the test command passes even with the changed files made unloadable");
    const what = "the changed source cannot even be loaded";
    return { findings: [survivor({ ...(probes[0] as Probe), what, shown: `+${UNLOADABLE}` }, baseline.passed, false)] };
  }

  const survivors: Probe[] = [];
  let tried = 0;
  for (const probe of probes) {
    if (survivors.some((found) => explains(found, probe))) continue;
    const { outcome } = await attempt(probe.edits, options);
    if (outcome === "late")
      return report(
        survivors.map((found) => survivor(found, baseline.passed, false)),
        tried,
        true,
      );
    tried++;
    if (outcome === "passed") survivors.push(probe);
  }
  const findings: Finding[] = [];
  for (const probe of survivors) {
    // A test far from the change may notice what the near ones miss.
    const all = baseline.narrowed && probe.kind !== "source" ? await attempt(probe.edits, {}) : undefined;
    if (all?.outcome === "passed") findings.push(survivor(probe, all.passed, true));
    else if (all?.outcome !== "failed") findings.push(survivor(probe, baseline.passed, !baseline.narrowed));
  }
  return report(findings, tried, false);
};

async function addsInlineTests({ trees }: CheckContext, file: ChangedFile): Promise<boolean> {
  const text = file.path.endsWith(".rs") ? ((await trees.head.text(file.path)) ?? "") : "";
  const end = endOfCode(file.path, text);
  return end < text.length && (changedLines(file, "new").at(-1) ?? 0) >= text.slice(0, end).split("\n").length;
}

/** One gap is reported once. */
function explains(found: Probe, probe: Probe): boolean {
  if (found.kind === "source") return probe.kind === "hunk";
  return found.path === probe.path && found.line === probe.line;
}

function skipped(reason: string): CheckResult {
  return { notes: [`The tests were not probed: ${reason}.`] };
}

function report(findings: Finding[], tried: number, late: boolean): CheckResult {
  const tally = `Test probes: ${tried} tried, ${findings.length} unnoticed by the tests${late ? "; time ran out for the rest" : ""}.`;
  const facts = findings.map(({ summary, locations: [place] }) => ({
    text: `Already reported at line ${place?.line}: ${summary}`,
    path: place?.path,
  }));
  return { findings, facts, notes: [tally] };
}

function survivor({ kind, what, path, line, snippet, shown }: Probe, passed: number, allTests: boolean): Finding {
  const tests = count(passed, allTests ? "test" : "affected test");
  return {
    id: findingId("probe", path, what, shown),
    severity: "suggestion",
    confidence: "high",
    axis: "test-gap",
    source: "probes",
    summary: `No test fails when ${what}. ${kind === "source" ? "If the change alters behaviour, add a test that fails without it." : "Add a test that does."}`,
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
