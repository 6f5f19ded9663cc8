import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { NO_USAGE } from "../../core/review.ts";
import { checkoutTree, runFolder } from "../../git/checkout.ts";
import type { Repository } from "../../git/repository.ts";
import type { Journal } from "../../store/journal.ts";
import { AwaitingAnswers, type Runner, type Task } from "../task.ts";
import { taskTokens } from "../task-size.ts";
import { hostPrompt } from "./host-prompt.ts";

/** What a coding agent's own context can take in one prompt file, beside its work. */
const HOST_WINDOW = 160_000;

export interface HostTask {
  id: string;
  name: string;
  role: string;
  promptFile: string;
  /** The job that asks it, which `onus answer` runs again to find the task. */
  job: string;
}

export interface HostSetting {
  repo: Repository;
  journal: Journal;
  runId: string;
  job: string;
  /** Absent in light mode, which has no tree. */
  head?: string;
  contextWindow?: number;
}

export const HOST_TASK_PREFIX = "host/";

export function isHostModel(model: string | null): boolean {
  return /^host(\/|$)/i.test(model ?? "");
}

/** Writes each task to a prompt file for the agent that called us. `onus answer` puts the result in the journal. */
export function hostRunner({ repo, journal, runId, job, head, contextWindow = HOST_WINDOW }: HostSetting): Runner {
  let checkedOut: Promise<string | undefined> | undefined;
  const frozenTree = async () => {
    if (!head) return undefined;
    const folder = runFolder(runId, "tree");
    if (!existsSync(`${folder}.ready`)) {
      // Links become plain files, so that the agent's own tools cannot follow one out of the tree.
      await checkoutTree(repo, head, folder, { links: false });
      await writeFile(`${folder}.ready`, "");
    }
    return folder;
  };

  async function issue(task: Task): Promise<void> {
    const id = `${runId}-${task.name.replace(/[^\w+]+/g, "-")}`;
    const promptFile = runFolder(runId, "tasks", `${id}.md`);
    checkedOut ??= frozenTree();
    await mkdir(dirname(promptFile), { recursive: true });
    await writeFile(promptFile, hostPrompt(task, { id, root: repo.root, tree: await checkedOut }));
    journal.write<HostTask>(HOST_TASK_PREFIX + task.name, { id, name: task.name, role: task.role, promptFile, job });
  }

  return {
    contextWindow: async () => contextWindow,
    async answer(task, context) {
      const issued = journal.read(HOST_TASK_PREFIX + task.name) !== undefined;
      if (!context.maySpend(taskTokens(task)) && !issued) return { kind: "cut", usage: NO_USAGE };
      await issue(task);
      throw new AwaitingAnswers();
    },
  };
}
