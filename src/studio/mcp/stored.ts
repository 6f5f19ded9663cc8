import { z } from "zod";
import { openRun } from "../../review/open-run.ts";
import { openAnyWorkspace } from "../../review/pull/workspace.ts";
import type { Run } from "../../review/run.ts";
import type { Call } from "./tool.ts";

export const reviewId = z.string().describe("The review's id");

/** A stored run, with its frozen trees and graph. Nothing is put to its model. */
export async function withStoredRun<T>(
  { cwd, signal }: Call,
  id: string,
  work: (run: Run) => T | Promise<T>,
): Promise<T> {
  const run = openRun(await openAnyWorkspace(cwd), id, { job: "review", signal });
  try {
    return await work(run);
  } finally {
    await run.close();
  }
}
