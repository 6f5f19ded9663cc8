import { createRunner } from "../agents/runners/runner.ts";
import type { Runner } from "../agents/task.ts";
import { Budget } from "../core/budget.ts";
import { messageOf, UserError } from "../core/errors.ts";
import type { ProgressEvent } from "../core/progress.ts";
import type { Tree } from "../core/tree.ts";
import { openTree } from "../git/tree.ts";
import type { CodeGraph } from "../graph/graph.ts";
import { watchCancellation } from "../store/cancellation.ts";
import { appendEvent } from "../store/events.ts";
import { Journal } from "../store/journal.ts";
import { runInputs } from "../store/runs.ts";
import type { Workspace } from "../store/workspace.ts";
import { Asker } from "./ask.ts";
import type { Run, RunHooks } from "./run.ts";

interface Opening extends RunHooks {
  /** Its name in `JOBS`. */
  job: string;
  /** Runs the job again only to see its tasks: nothing is reported. */
  replayWith?: Runner;
}

function absentTree(commit: string): Tree {
  return { commit, entries: async () => new Map(), bytes: async () => undefined, text: async () => undefined };
}

/** Rebuilds a run from what it froze. */
export function openRun(
  workspace: Workspace,
  id: string,
  { job, replayWith, signal: cancelled, onEvent }: Opening,
): Run & { close(): Promise<void> } {
  const { repo, db } = workspace;
  const inputs = runInputs(db, id);
  const { options, settings, subject } = inputs;
  const journal = new Journal(db, id);
  const budget = new Budget(options, process.env, Date.now());
  const timeOut = new AbortController();
  const timer = setTimeout(
    () => timeOut.abort(new UserError("The review reached its hard time-out. Raise --timeout-minutes.")),
    budget.hardStop - Date.now(),
  ).unref();
  const cancellation = watchCancellation(db, id);
  const signal = AbortSignal.any([timeOut.signal, cancellation.signal, ...(cancelled ? [cancelled] : [])]);

  const emit = (event: ProgressEvent) => {
    if (replayWith) return;
    appendEvent(db, id, event);
    onEvent?.(event);
  };

  let runner: Promise<Runner> | undefined = replayWith && Promise.resolve(replayWith);
  const openRunner = () => {
    if (!options.model)
      throw new UserError("This needs a model, and the review was run with none. Review again with --model.");
    runner ??= createRunner(options.model, options, settings, {
      repo,
      journal,
      runId: id,
      job,
      head: subject.light ? undefined : subject.change.head,
    });
    return runner;
  };
  const asker = new Asker({ journal, budget, model: options.model, runner: openRunner, signal, emit });

  const graphs = new Map<string, Promise<CodeGraph | undefined>>();
  const index = async (commit: string) => {
    try {
      return await (await import("../graph/build-graph.ts")).buildGraph(repo, commit, { signal });
    } catch (error) {
      signal.throwIfAborted();
      emit({ kind: "note", text: `The code could not be indexed: ${messageOf(error)}` });
      return undefined;
    }
  };
  const tree = (commit: string) => (subject.light ? absentTree(commit) : openTree(repo, commit));

  return {
    ...inputs,
    ...workspace,
    id,
    journal,
    budget,
    signal,
    emit,
    trees: { base: tree(subject.change.base), head: tree(subject.change.head) },
    async graph(side) {
      const commit = subject.change[side];
      if (!subject.light && !graphs.has(commit)) graphs.set(commit, index(commit));
      return graphs.get(commit);
    },
    ask: (tasks) => asker.ask(tasks),
    usage: () => asker.usage,
    contextWindow: () => journal.step("window", async () => (await openRunner()).contextWindow()),
    async close() {
      clearTimeout(timer);
      cancellation.close();
      await (await runner?.catch(() => undefined))?.close?.();
    },
  };
}
