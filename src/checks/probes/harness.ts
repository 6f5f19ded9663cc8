import type { FileEdit } from "../../sandbox/tree-files.ts";
import { selectorsFor } from "../build/affected-tests.ts";
import { labelOf } from "../build/failure-findings.ts";
import { executed, isFailure } from "../build/run-suite.ts";
import { withWorkbench } from "../build/workbench.ts";
import type { CheckContext } from "../check.ts";

export interface Trial {
  /** `late`: the budget ran out, so the trial says nothing. */
  outcome: "passed" | "failed" | "late";
  passed: number;
  /** Some tests were left out. */
  narrowed: boolean;
  milliseconds: number;
}

export interface TrialOptions {
  /** The test files to run; all when absent. */
  tests?: string[];
  /** Past this, the edit is taken to have made the tests hang, which is a way to fail. */
  hangMs?: number;
}

export type Harness = (edits: FileEdit[], options: TrialOptions) => Promise<Trial>;

/** Runs the tests on the head with edits, each time in a new tree. What failed in the build check does not count. */
export function openHarness(context: CheckContext, end: number): Harness {
  const known = new Set(
    context.earlier.flatMap(({ tests = [] }) => tests.flatMap(({ failures }) => failures.map(({ test }) => test))),
  );
  return async (edits, { tests, hangMs = Infinity }) => {
    const started = Date.now();
    if (started >= end) return { outcome: "late", passed: 0, narrowed: false, milliseconds: 0 };
    return withWorkbench(
      { ...context, deadline: end },
      { commit: context.subject.change.head, edits },
      async (bench) => {
        const runs = [...bench.setups];
        const failed = () =>
          runs.some(({ results }) => results.some((test) => isFailure(test) && !known.has(labelOf(test))));
        let narrowed = false;
        for (const suite of bench.suites.filter(({ role }) => role === "test")) {
          const only = tests && suite.runner.select && selectorsFor(suite, tests);
          narrowed ||= only !== undefined;
          if (only?.length !== 0 && !failed()) runs.push(await bench.run(suite, { only, timeoutMs: hangMs }));
        }
        const passed = runs.flatMap(executed).filter((test) => !isFailure(test)).length;
        const late = runs.some(({ stopped, milliseconds }) => stopped === "time" && milliseconds < hangMs);
        const outcome = late
          ? "late"
          : failed() || passed === 0 || runs.some(({ stopped }) => stopped)
            ? "failed"
            : "passed";
        return { outcome, passed, narrowed, milliseconds: Date.now() - started };
      },
    );
  };
}
