import { HOST_TASK_PREFIX, type HostTask } from "../../agents/runners/host.ts";
import { AwaitingAnswers, type Runner, type Task, type TaskResult } from "../../agents/task.ts";
import { taskTokens } from "../../agents/task-size.ts";
import { callTool, validateAnswer } from "../../agents/validate.ts";
import { messageOf, UserError } from "../../core/errors.ts";
import { NO_USAGE } from "../../core/review.ts";
import { estimateTokens } from "../../core/text.ts";
import { appendEvent } from "../../store/events.ts";
import { Journal } from "../../store/journal.ts";
import { findRun, setRunState } from "../../store/runs.ts";
import type { Workspace } from "../../store/workspace.ts";
import { TASK_PREFIX } from "../ask.ts";
import { openRun } from "../open-run.ts";
import { JOBS } from "./jobs.ts";
import { pendingTasks } from "./waiting.ts";

const ANSWER_ATTEMPTS = 5;
const MAX_ANSWER_BYTES = 4 * 1024 * 1024;

export interface AnswerOutcome {
  task: string;
  accepted: boolean;
  problems: string[];
  attemptsLeft: number;
  /** How many tasks still wait. */
  pending: number;
}

/** Validates a host's answer, given as JSON text, and records it. */
export async function answerTask(workspace: Workspace, id: string, text: string): Promise<AnswerOutcome> {
  if (Buffer.byteLength(text) > MAX_ANSWER_BYTES) throw new UserError("The answer is larger than 4 MiB. Shorten it.");
  const { task, journal, runId } = await findTask(workspace, id);
  const { answer, problems = [] } = await validateText(task, text);
  const refusals = journal.list(`refusal/${task.name}#`).length + Number(problems.length > 0);
  // A host does not tell what it spent, so these are estimates of the prompt and the answer.
  const usage = { ...NO_USAGE, requests: 1, inputTokens: taskTokens(task), outputTokens: estimateTokens(text) };
  const settle = (result: TaskResult<unknown>, state: "done" | "failed") => {
    journal.write(TASK_PREFIX + task.name, result);
    appendEvent(workspace.db, runId, { kind: "task", name: task.name, title: task.title, state, usage });
  };
  if (problems.length === 0) settle({ kind: "answered", answer, usage }, "done");
  else if (refusals < ANSWER_ATTEMPTS) journal.write(`refusal/${task.name}#${refusals}`, problems);
  else
    settle(
      { kind: "failed", error: `No valid answer in ${ANSWER_ATTEMPTS} tries: ${problems[0]}`, rejected: answer, usage },
      "failed",
    );
  if (findRun(workspace.db, runId)?.state === "waiting") setRunState(workspace.db, runId, "waiting");
  return {
    task: id,
    accepted: problems.length === 0,
    problems,
    attemptsLeft: ANSWER_ATTEMPTS - refusals,
    pending: pendingTasks(journal).length,
  };
}

export async function runTaskTool(
  workspace: Workspace,
  id: string,
  name: string,
  input: unknown,
  signal?: AbortSignal,
): Promise<string> {
  return callTool((await findTask(workspace, id, signal)).task.tools, name, input);
}

async function validateText(task: Task, text: string): ReturnType<typeof validateAnswer<unknown>> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return { problems: [`The answer must be one JSON object with nothing around it: ${messageOf(error)}`] };
  }
  return validateAnswer(task, value);
}

/** A task's checks and tools are closures, so it is found by running its job again up to the same question. */
async function findTask(
  workspace: Workspace,
  id: string,
  signal?: AbortSignal,
): Promise<{ task: Task; journal: Journal; runId: string }> {
  const [runId = ""] = id.split("-");
  const journal = new Journal(workspace.db, runId);
  const issued = journal.list<HostTask>(HOST_TASK_PREFIX).find(({ result }) => result.id === id)?.result;
  if (!issued)
    throw new UserError(`No task has the id "${id}" in this repository. The review command lists the waiting ones.`);
  if (journal.read(TASK_PREFIX + issued.name))
    throw new UserError(`Task ${id} is settled already. Run the review command again to go on.`);

  let task: Task | undefined;
  const collector: Runner = {
    contextWindow: () => Promise.reject(new AwaitingAnswers()),
    async answer(asked) {
      if (asked.name === issued.name) task = asked as Task;
      throw new AwaitingAnswers();
    },
  };
  await JOBS[issued.job]?.(openRun(workspace, runId, { job: issued.job, replayWith: collector, signal })).catch(
    (error: unknown) => {
      if (!(error instanceof AwaitingAnswers)) throw error;
    },
  );
  if (!task) throw new UserError(`Task ${id} is no longer asked. Run the review command again for the waiting ones.`);
  return { task, journal, runId };
}
