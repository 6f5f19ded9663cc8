import type { AxisEvidence } from "../core/axis.ts";
import type { Cohort } from "../core/cohort.ts";
import type { ReviewRecord } from "../core/review.ts";
import type { RunInputs } from "../core/run-inputs.ts";
import type { Tree } from "../core/tree.ts";
import type { Repository } from "../git/repository.ts";
import type { CodeGraph } from "../graph/graph.ts";

export interface CheckContext extends RunInputs {
  runId: string;
  repo: Repository;
  trees: { base: Tree; head: Tree };
  /** Built on first use; undefined when indexing failed. */
  graph(side: "base" | "head"): Promise<CodeGraph | undefined>;
  cohorts: Cohort[];
  /** The results of the checks that come before this one in the table. */
  earlier: CheckResult[];
  signal: AbortSignal;
  /** When the check should have ended, in epoch milliseconds. */
  deadline: number;
  progress(detail: string): void;
}

/** Plain JSON: it is recorded in the journal. */
export interface CheckResult
  extends Partial<
    Pick<ReviewRecord, "findings" | "tests" | "contract" | "snapshots" | "dependencies" | "ci" | "notes" | "errors">
  > {
  /** Required of a check that owns an axis. */
  evidence?: AxisEvidence;
  /** Short statements for the models' prompts. One with a `path` goes only to that file's readers. */
  facts?: { text: string; path?: string }[];
}

/** Evidence that needs no model. A check reports what it could not do in its result; a throw is a bug. */
export type Check = (context: CheckContext) => Promise<CheckResult>;
