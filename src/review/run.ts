import type { Task, TaskResult } from "../agents/task.ts";
import type { Budget } from "../core/budget.ts";
import type { ProgressEvent } from "../core/progress.ts";
import type { Usage } from "../core/review.ts";
import type { RunInputs } from "../core/run-inputs.ts";
import type { Tree } from "../core/tree.ts";
import type { CodeGraph } from "../graph/graph.ts";
import type { Journal } from "../store/journal.ts";
import type { Workspace } from "../store/workspace.ts";

/** What every stage is given. */
export interface Run extends RunInputs, Workspace {
  id: string;
  journal: Journal;
  trees: { base: Tree; head: Tree };
  /** Built on first use; undefined in light mode, or when indexing failed. */
  graph(side: "base" | "head"): Promise<CodeGraph | undefined>;
  signal: AbortSignal;
  budget: Budget;
  /** Of every task so far. */
  usage(): Usage;
  /** The model's window, in tokens. */
  contextWindow(): Promise<number>;
  emit(event: ProgressEvent): void;
  /** Answers in the order of the tasks, from the journal where they are done. Throws `AwaitingAnswers` in host mode. */
  ask<Answer>(tasks: Task<Answer>[]): Promise<TaskResult<Answer>[]>;
}

/** How a door (the CLI, the Studio, the MCP server) follows and cancels a run. */
export interface RunHooks {
  signal?: AbortSignal;
  onStart?(runId: string): void;
  onEvent?(event: ProgressEvent): void;
}
