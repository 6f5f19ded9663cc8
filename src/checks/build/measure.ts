import { isTestPath } from "../../core/file-kind.ts";
import type { Refusal } from "../../sandbox/permission.ts";
import { selectorsFor } from "./affected-tests.ts";
import { isFailure, type SuiteRun } from "./run-suite.ts";
import type { Suite } from "./suite.ts";
import { type BuildContext, type Version, type Workbench, withWorkbench } from "./workbench.ts";

/** Below this many test files, or above this share of them, a separate first run costs more than it tells. */
const LARGE_SUITE = 30;
const SMALL_SHARE = 0.1;

export interface Measurement {
  runs: SuiteRun[];
  problems: Refusal[];
}

/** Runs every suite once. Checks run beside the tests. */
export function measure(
  context: BuildContext,
  version: Version,
  affected?: () => Promise<string[]>,
): Promise<Measurement> {
  return withWorkbench(context, version, async (bench) => {
    const inOrder = async (role: Suite["role"]) => {
      const runs: SuiteRun[] = [];
      for (const suite of bench.suites.filter((candidate) => candidate.role === role)) {
        context.progress?.(`running ${suite.command}`);
        runs.push(await (role === "test" && affected ? runAffectedFirst(bench, suite, affected) : bench.run(suite)));
        if (runs.at(-1)?.stopped === "deleted") break;
      }
      return runs;
    };
    const [checks, tests] = await Promise.all([inOrder("check"), inOrder("test")]);
    return { runs: [...bench.setups, ...checks, ...tests], problems: bench.problems };
  });
}

/** So that a suite too long for its time limit still answers for the tests nearest the change. */
async function runAffectedFirst(bench: Workbench, suite: Suite, affected: () => Promise<string[]>): Promise<SuiteRun> {
  const all = selectorsFor(suite, [...(await bench.tree.files.entries()).keys()].filter(isTestPath));
  const only = all.length >= LARGE_SUITE ? selectorsFor(suite, await affected()) : [];
  if (only.length === 0 || only.length > all.length * SMALL_SHARE) return bench.run(suite);
  const first = await bench.run(suite, { only });
  if (first.stopped) return first;
  const whole = await bench.run(suite);
  // Only what has a selector is named alike in both runs.
  const results = first.results.filter((result) => !isFailure(result) || result.selector);
  return whole.stopped ? { ...whole, results } : whole;
}
