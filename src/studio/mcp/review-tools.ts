import { readFile } from "node:fs/promises";
import { z } from "zod";
import { UserError } from "../../core/errors.ts";
import { ReviewRequest } from "../../core/request.ts";
import { answerTask, runTaskTool } from "../../review/host/answer.ts";
import { pendingTasks } from "../../review/host/waiting.ts";
import { openAnyWorkspace } from "../../review/pull/workspace.ts";
import { review } from "../../review/start.ts";
import { Journal } from "../../store/journal.ts";
import { loadReview } from "../../store/reviews.ts";
import { reviewView } from "./review-view.ts";
import { reviewId } from "./stored.ts";
import { tool } from "./tool.ts";

/** Clients cut a tool's result at about 25,000 tokens. */
const PAGE_LENGTH = 60_000;
const task = z.string().describe("A waiting task's id");
const anyObject = z.record(z.string(), z.unknown());

export const reviewTools = {
  start_review: tool({
    description:
      "Reviews a change, or goes on with its waiting review. Gives the tasks that wait for you, or the verdict. Posts nothing.",
    // Gates, trust, limits and the model stay with the user: each could soften the verdict or run something.
    input: ReviewRequest.pick({
      target: true,
      base: true,
      commit: true,
      effort: true,
      issue: true,
      language: true,
      fresh: true,
    }).shape,
    run: async (request, { cwd, model, baseUrl, ...hooks }) =>
      reviewView(await review(cwd, { ...request, model, baseUrl }, hooks)),
  }),

  get_review: tool({
    description: "A stored review, with its verdict as it stands now. The latest one if no id is given.",
    input: { review: reviewId.optional() },
    readOnly: true,
    run: async ({ review: id }, { cwd }) => reviewView(loadReview((await openAnyWorkspace(cwd)).db, id)),
  }),

  get_task: tool({
    description:
      "A waiting task's whole prompt. Where it shows the commands `tool` and `answer`, use call_task_tool and answer_task.",
    input: { task, offset: z.int().min(0).optional() },
    readOnly: true,
    async run({ task: id, offset = 0 }, { cwd }) {
      const journal = new Journal((await openAnyWorkspace(cwd)).db, id.split("-")[0] ?? "");
      const file = pendingTasks(journal).find((waiting) => waiting.id === id)?.promptFile;
      const prompt = file && (await readFile(file, "utf8").catch(() => undefined));
      if (!prompt) throw new UserError(`No task "${id}" is waiting. finalize_review lists those that are.`);
      const end = offset + PAGE_LENGTH;
      return (
        prompt.slice(offset, end) +
        (end < prompt.length ? `\n[The prompt goes on: call get_task with offset ${end}.]` : "")
      );
    },
  }),

  call_task_tool: tool({
    description: "Calls one of the tools that a task's prompt lists, on the review's frozen code.",
    input: { task, tool: z.string(), input: anyObject },
    readOnly: true,
    run: async ({ task: id, tool: name, input }, { cwd, signal }) =>
      runTaskTool(await openAnyWorkspace(cwd), id, name, input, signal),
  }),

  answer_task: tool({
    description:
      "Answers a task, by the schema in its prompt. If the answer is not accepted, mend the problems and send all of it again.",
    input: { task, answer: anyObject },
    run: async ({ task: id, answer }, { cwd }) => answerTask(await openAnyWorkspace(cwd), id, JSON.stringify(answer)),
  }),
};
