import { posix } from "node:path";
import type { TestRun } from "../../core/test-run.ts";
import { executed, isFailure, keyOf, type SuiteRun } from "./run-suite.ts";
import type { TestResult } from "./runners/runner.ts";
import { counterpart, type Suite } from "./suite.ts";
import { type BuildContext, type Version, type Workbench, withWorkbench } from "./workbench.ts";

const NEEDS_NETWORK =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|name resolution|network is unreachable|UnknownHost|no such host/i;
const MAX_SELECTORS = 200;

export interface Failure {
  suite: Suite;
  test: TestResult;
  cause: TestRun["failures"][number]["cause"];
  /** The same test on the other side, if it is there. */
  before?: TestResult;
}

export interface Delta {
  failures: Failure[];
  /** Suites that were stopped, and that finish on the other side. */
  newlyStopped: Suite[];
}

interface Sides {
  current: Version;
  /** Absent when there is nothing to compare with: what fails was failing already. */
  baseline?: Version;
  /** Old paths by new, for the files that differ between the two. */
  changed: Map<string, string>;
}

/** Runs what failed once more in a fresh tree, then on the baseline, and says whose failure each is. */
export async function testDelta(
  context: BuildContext,
  runs: SuiteRun[],
  { current, baseline, changed }: Sides,
): Promise<Delta> {
  const failures = runs.flatMap(({ suite, results }) =>
    results.filter(isFailure).map((test): Failure => ({ suite, test, cause: baseline ? "unknown" : "old" })),
  );
  const standing = (suite: Suite) => failures.filter((failure) => failure.suite === suite && failure.cause !== "flaky");
  const failing = () => runs.filter(({ suite }) => standing(suite).length > 0);

  if (failing().some(({ suite }) => suite.role === "test")) {
    context.progress?.("running the failed tests again");
    await withWorkbench(context, current, async (bench) => {
      for (const { suite } of failing()) if (suite.role === "test") await markFlaky(bench, suite, standing(suite));
    });
  }
  const stopped = runs.filter((run) => run.stopped);
  const newlyStopped: Suite[] = [];
  if (baseline && failing().length + stopped.length > 0) {
    context.progress?.("running the failed tests without the change");
    await withWorkbench(context, baseline, async (bench) => {
      for (const { suite } of failing()) await compare(bench, suite, standing(suite), changed);
      for (const { suite, milliseconds } of stopped) {
        const twin = counterpart(suite, bench.suites);
        const run = twin && (await bench.run(twin, { timeoutMs: Math.max(milliseconds / 2, 10_000) }));
        if (run && !run.stopped) newlyStopped.push(suite);
      }
    });
  }
  return { failures, newlyStopped };
}

function selectors(tests: TestResult[]): string[] | undefined {
  const chosen = new Set(tests.map(({ selector }) => selector));
  return chosen.has(undefined) || chosen.size > MAX_SELECTORS ? undefined : ([...chosen] as string[]);
}

/** Of tests that share a name, a failed one speaks for all. */
function byKey(results: TestResult[]): Map<string, TestResult> {
  return new Map([...results, ...results.filter(isFailure)].map((result) => [keyOf(result), result]));
}

async function markFlaky(bench: Workbench, suite: Suite, failures: Failure[]): Promise<void> {
  const again = await bench.run(counterpart(suite, bench.suites) ?? suite, {
    only: selectors(failures.map(({ test }) => test)),
  });
  const results = byKey(again.results);
  const clean = executed(again).length > 0 && !again.results.some(isFailure);
  for (const failure of failures) {
    const second = results.get(keyOf(failure.test));
    const standsForMany = failure.test.broken || failure.test.name === suite.command;
    if (second ? second.status === "passed" : clean && standsForMany) failure.cause = "flaky";
  }
}

async function compare(
  bench: Workbench,
  suite: Suite,
  failures: Failure[],
  changed: Map<string, string>,
): Promise<void> {
  const twin = counterpart(suite, bench.suites);
  if (!twin) {
    for (const failure of failures)
      failure.cause = bench.problems.length > 0 ? "unknown" : causeOfNewTest(failure.test);
    return;
  }
  const files = await bench.tree.files.entries();
  const formerly = (test: TestResult): TestResult => {
    const path = test.path && (changed.get(test.path) ?? test.path);
    if (!path || !test.path || test.scope !== posix.relative(suite.dir, test.path)) return test;
    const scope = posix.relative(suite.dir, path);
    return { ...test, path, scope, selector: test.selector && scope };
  };
  const known = failures.map(({ test }) => formerly(test)).filter(({ path }) => !path || files.has(path));
  // With only new files failing, the whole suite tells whether tests can pass here at all.
  const only = known.length > 0 ? selectors(known) : undefined;
  let run = await bench.run(twin, { only });
  let results = byKey(run.results);
  const missed = known.some((test) => !results.has(keyOf(test)) && !test.broken && !changed.has(test.path ?? ""));
  if (only && !run.stopped && (missed || run.results.some(({ name }) => name === twin.command))) {
    run = await bench.run(twin);
    results = byKey(run.results);
  }
  const unloaded = new Set(run.results.filter(({ broken }) => broken).map(({ scope }) => scope));
  const nothingRan = suite.role === "test" && unloaded.size > 0 && executed(run).length === 0;
  for (const failure of failures) {
    const test = formerly(failure.test);
    const before = results.get(keyOf(test.name === suite.command ? { ...test, name: twin.command } : test));
    failure.before = before;
    if (before) failure.cause = isFailure(before) && (before.broken || !test.broken) ? "old" : "new";
    else if (run.stopped || nothingRan || (suite.role === "test" && unloaded.has(test.scope)))
      failure.cause = "unknown";
    else failure.cause = causeOfNewTest(test);
  }
}

/** The sandbox has no network, which is no fault of the change. */
function causeOfNewTest({ message = "" }: TestResult): Failure["cause"] {
  return NEEDS_NETWORK.test(message) ? "unknown" : "new";
}
