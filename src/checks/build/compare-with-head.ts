import { type Refusal, refusalToRun } from "../../sandbox/permission.ts";
import type { FileEdit } from "../../sandbox/tree-files.ts";
import { testDelta } from "./delta.ts";
import { stopOf } from "./evidence.ts";
import { failureId, gist, labelOf } from "./failure-findings.ts";
import { measure } from "./measure.ts";
import { executed } from "./run-suite.ts";
import type { BuildContext } from "./workbench.ts";

/** `broken` says, a line each, what fails with the edits and not at the head; `failing` has the finding id of all that fails. */
export type Comparison =
  { ran: true; passed: number; broken: string[]; failing: string[] } | ({ ran: false } & Refusal);

/** Builds and tests the head with a model's edits applied. */
export async function compareWithHead(context: BuildContext, edits: FileEdit[]): Promise<Comparison> {
  const refusal = await refusalToRun(context, "model");
  if (refusal) return { ran: false, ...refusal };
  const baseline = { commit: context.subject.change.head };
  const current = { ...baseline, edits };
  const { runs, problems } = await measure(context, current);
  const changed = new Map(edits.map(({ path }) => [path, path]));
  const { failures, newlyStopped } = await testDelta(context, runs, { current, baseline, changed });
  const stopped = runs.filter((run) => run.stopped);
  const broken = [
    ...failures.filter(({ cause }) => cause === "new").map(({ test }) => `${labelOf(test)}: ${gist(test.message)}`),
    ...stopped.filter(({ suite }) => newlyStopped.includes(suite)).map((run) => stopOf(run).reason),
  ];
  const passed = runs.flatMap(executed).filter(({ status }) => status === "passed").length;
  const failing = failures.filter(({ cause }) => cause !== "flaky").map(failureId);
  if (broken.length + passed + failing.length > 0) return { ran: true, passed, broken, failing };
  const { reason, remedy } = problems[0] ??
    stopped.map(stopOf)[0] ?? { reason: "no test passed", remedy: "Set commands.test in .onus/config.yaml." };
  return { ran: false, reason, remedy };
}
