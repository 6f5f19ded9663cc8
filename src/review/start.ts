import type { ReviewRequest } from "../core/request.ts";
import type { Review } from "../core/review.ts";
import { fingerprint } from "../core/text.ts";
import { isPullTarget } from "../forge/locate.ts";
import { createRun } from "../store/runs.ts";
import { openWorkspace } from "../store/workspace.ts";
import { executeRun } from "./execute.ts";
import { expireRuns, waitingFix, waitingRun } from "./host/waiting.ts";
import { freezeInputs, resolveOptions } from "./inputs.ts";
import { localSubject } from "./local-subject.ts";
import type { RunHooks } from "./run.ts";

/** The one way in, for every door. A review that fails once it has started is a result, not an error. */
export async function review(cwd: string, request: ReviewRequest, hooks: RunHooks = {}): Promise<Review> {
  const { target } = request;
  if (target && isPullTarget(target))
    return (await import("./pull/review-pull.ts")).reviewPull(cwd, { ...request, target }, hooks);
  return reviewLocal(cwd, request, hooks);
}

async function reviewLocal(cwd: string, request: ReviewRequest, hooks: RunHooks): Promise<Review> {
  const workspace = await openWorkspace(cwd);
  const { repo, db } = workspace;
  const note = (text: string) => hooks.onEvent?.({ kind: "note", text });
  const resolved = await resolveOptions(db, request, false);
  resolved.notes.forEach(note);
  const subject = await localSubject(repo, cwd, request);
  await expireRuns(db);

  const key = fingerprint([repo.root, subject.series, subject.target, resolved.options], 16);
  const fix = async (id: string) => (await import("./fix/fix.ts")).fixFindings(workspace, id, hooks);
  const unfixed = request.fix && !request.fresh ? waitingFix(db, key, subject.change.head) : undefined;
  if (unfixed) return fix(unfixed.id);
  const waiting = request.fresh ? undefined : await waitingRun(db, key, subject.change.head);
  if (waiting && waiting.head !== subject.change.head) {
    note(
      `The code has changed since review ${waiting.id} froze it, and its verdict is about the frozen code. --fresh starts again.`,
    );
  }
  const result = await executeRun(
    workspace,
    waiting?.id ?? createRun(db, key, await freezeInputs(workspace, subject, resolved)),
    hooks,
  );
  if (request.fix && result.status === "failed") note("Nothing was fixed, because the review failed.");
  return request.fix && result.status === "complete" ? fix(result.id) : result;
}
