import { isHostModel } from "../agents/runners/host.ts";
import { AwaitingAnswers, type Runner, type RunnerContext, type Task, type TaskResult } from "../agents/task.ts";
import type { Budget } from "../core/budget.ts";
import type { ProgressEvent } from "../core/progress.ts";
import { addUsage, NO_USAGE, type Usage } from "../core/review.ts";
import type { Journal } from "../store/journal.ts";

export const TASK_PREFIX = "task/";

/** These may use what the other roles must leave, and do not start below the compose floor. */
const VERIFYING_ROLES = new Set(["verifier", "prover"]);

interface Setting {
  journal: Journal;
  budget: Budget;
  model: string | null;
  runner(): Promise<Runner>;
  signal: AbortSignal;
  emit(event: ProgressEvent): void;
}

/** Puts tasks to the run's model, within its budget and through its journal. */
export class Asker {
  /** Of every task of the run, in this process or an earlier one. */
  usage: Usage;

  constructor(private readonly setting: Setting) {
    this.usage = setting.journal
      .list<TaskResult<unknown>>(TASK_PREFIX)
      .reduce((sum, { result }) => addUsage(sum, result.usage), NO_USAGE);
    setting.budget.charge(this.usage.inputTokens + this.usage.outputTokens);
  }

  ask<Answer>(tasks: Task<Answer>[]): Promise<TaskResult<Answer>[]> {
    return allOrWaiting(tasks.map((task) => this.askOne(task)));
  }

  private async askOne<Answer>(task: Task<Answer>): Promise<TaskResult<Answer>> {
    const { journal, emit } = this.setting;
    const recorded = journal.read<TaskResult<Answer>>(TASK_PREFIX + task.name);
    if (recorded) return recorded;
    const progress = { kind: "task", name: task.name, title: task.title } as const;
    emit({ ...progress, state: "waiting" });
    const result = await this.answer(task, () => emit({ ...progress, state: "running" }));
    emit({ ...progress, state: result.kind === "answered" ? "done" : "failed", usage: result.usage });
    // A failure is left out of the journal, so that a resumed run tries again.
    return result.kind === "failed" ? result : journal.write(TASK_PREFIX + task.name, result);
  }

  private async answer<Answer>(task: Task<Answer>, started: () => void): Promise<TaskResult<Answer>> {
    const { budget, signal, model } = this.setting;
    const verifying = VERIFYING_ROLES.has(task.role);
    const timeUp = AbortSignal.timeout(Math.max(0, Math.ceil(budget.lastAnswer - Date.now())));
    let usage = NO_USAGE;
    let promised = 0;
    let sent = false;
    const promise = (tokens: number) => {
      budget.charge(tokens - promised);
      promised = tokens;
    };
    const context: RunnerContext = {
      signal: AbortSignal.any([signal, timeUp]),
      started,
      maySpend(tokens) {
        if (!budget.fitsTokens(tokens, verifying) || !(sent || budget.mayStartTask(verifying, Date.now())))
          return false;
        promise(tokens);
        sent = true;
        return true;
      },
      spent: (spent) => {
        promise(0);
        budget.charge(spent.inputTokens + spent.outputTokens);
        usage = addUsage(usage, spent);
        this.usage = addUsage(this.usage, spent);
      },
    };
    try {
      return await (await this.setting.runner()).answer(task, context);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof AwaitingAnswers || !timeUp.aborted) throw error;
      return sent
        ? { kind: "failed", error: "The model had not answered when time ran out. Raise --timeout-minutes", usage }
        : { kind: "cut", usage };
    } finally {
      // What a host was asked stays promised until it answers.
      if (!isHostModel(model)) promise(0);
    }
  }
}

/** Like `Promise.all`, but lets every branch issue its host tasks before it reports that some are waiting. */
export async function allOrWaiting<T>(branches: Promise<T>[]): Promise<T[]> {
  const settled = await Promise.allSettled(branches);
  const errors = settled.flatMap((each) => (each.status === "rejected" ? [each.reason as unknown] : []));
  if (errors.length > 0) throw errors.find((error) => !(error instanceof AwaitingAnswers)) ?? errors[0];
  return settled.map((each) => (each as PromiseFulfilledResult<T>).value);
}
