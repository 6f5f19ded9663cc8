import { changedLines } from "../../core/change.ts";
import type { Finding } from "../../core/finding.ts";
import { affectedTests } from "../build/affected-tests.ts";
import type { Check, CheckContext, CheckResult } from "../check.ts";
import { type Harness, openHarness, type Trial, type TrialOptions } from "./harness.ts";
import { changedSources, type Probe, planProbes } from "./plan.ts";
import { survivor } from "./survivor.ts";
import { endOfCode } from "./syntax.ts";

const BUDGET_MS = 180_000;
const MAX_SURVIVORS_IN_FILE = 3;
/** No language loads a file that holds this. */
const UNLOADABLE = ")]} not code (\n";

/** Asks whether the change's tests test anything, by breaking its code and watching them. */
export const checkProbes: Check = async (context) => {
  const { files, whole } = context.subject.change;
  if (context.options.effort !== "high" || whole || !builtWell(context)) return {};
  const testFiles = files.filter(({ kind, added }) => kind === "test" && added > 0).map(({ path }) => path);
  const sources = testFiles.length > 0 || (await addsInlineTests(context)) ? await changedSources(context) : [];
  if (sources.length === 0) return {};

  context.progress("probing the tests");
  const attempt = openHarness(context, Math.min(Date.now() + BUDGET_MS, context.deadline));
  const tests = await affectedTests(context, 0);
  const baseline = await attempt([], { tests });
  if (baseline.outcome === "late") return skipped("time ran out");
  if (baseline.outcome === "failed") return skipped("the changed tests do not pass by themselves");

  const nearby = { tests, hangMs: baseline.milliseconds * 3 + 10_000 };
  const spoiled = (paths: string[]) => paths.map((path) => ({ path, content: UNLOADABLE }));
  const probes = await planProbes(context, sources);
  const withoutSource = await attempt(spoiled(sources.map(({ file }) => file.path)), nearby);
  if (withoutSource.outcome !== "passed") return runProbes(attempt, probes, baseline, nearby);
  const withoutTests = await attempt(spoiled(testFiles), nearby);
  if (withoutTests.outcome !== "failed")
    return skipped("the test command passes even with the changed files made unloadable");
  const unloaded = {
    ...(probes[0] as Probe),
    what: "the changed source cannot even be loaded",
    shown: `+${UNLOADABLE}`,
  };
  return { findings: [survivor(unloaded, baseline.passed, false)] };
};

/** Only the nearest tests run for each probe; the few that survive them then face the whole suite. */
async function runProbes(
  attempt: Harness,
  probes: Probe[],
  baseline: Trial,
  nearby: TrialOptions,
): Promise<CheckResult> {
  const survivors: Probe[] = [];
  let [tried, late] = [0, false];
  for (const probe of probes) {
    if (isExplained(probe, survivors)) continue;
    const { outcome } = await attempt(probe.edits, nearby);
    late = outcome === "late";
    if (late) break;
    tried++;
    if (outcome === "passed") survivors.push(probe);
  }
  const findings: Finding[] = [];
  for (const probe of survivors) {
    const all = baseline.narrowed && probe.kind !== "source" && !late ? await attempt(probe.edits, {}) : undefined;
    if (all?.outcome === "passed") findings.push(survivor(probe, all.passed, true));
    else if (all?.outcome !== "failed") findings.push(survivor(probe, baseline.passed, !baseline.narrowed));
  }
  const facts = findings.flatMap(({ summary, locations }) =>
    locations.map(({ path, line }) => ({ path, text: `Already reported at line ${line}: ${summary}` })),
  );
  const rest = late ? "; time ran out for the rest" : "";
  return { findings, facts, notes: [`Test probes: ${tried} tried, ${findings.length} unnoticed by the tests${rest}.`] };
}

function builtWell({ earlier }: CheckContext): boolean {
  const runs = earlier.flatMap(({ tests = [] }) => tests);
  const failures = runs.flatMap((run) => run.failures);
  return runs.some(({ passed }) => passed > 0) && !failures.some(({ cause }) => cause === "new");
}

async function addsInlineTests({ subject, trees }: CheckContext): Promise<boolean> {
  for (const file of subject.change.files.filter(({ path }) => path.endsWith(".rs"))) {
    const text = (await trees.head.text(file.path)) ?? "";
    const end = endOfCode(file.path, text);
    const lastChanged = changedLines(file, "new").at(-1) ?? 0;
    if (end < text.length && lastChanged >= text.slice(0, end).split("\n").length) return true;
  }
  return false;
}

/** One gap is reported once. */
function isExplained({ kind, path, line }: Probe, survivors: Probe[]): boolean {
  if (kind === "hunk" && survivors.some((found) => found.kind === "source")) return true;
  const inFile = survivors.filter((found) => found.kind !== "source" && found.path === path);
  return inFile.length >= MAX_SURVIVORS_IN_FILE || inFile.some((found) => found.line === line);
}

function skipped(reason: string): CheckResult {
  return { notes: [`The tests were not probed: ${reason}.`] };
}
