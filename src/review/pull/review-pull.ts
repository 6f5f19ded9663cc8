import { isHostModel } from "../../agents/runners/host.ts";
import { DEFAULT_TIMEOUT_MINUTES } from "../../core/budget.ts";
import { UserError } from "../../core/errors.ts";
import type { ReviewRequest } from "../../core/request.ts";
import { NO_USAGE, type Review } from "../../core/review.ts";
import type { RunInputs } from "../../core/run-inputs.ts";
import { fingerprint } from "../../core/text.ts";
import { locatePull } from "../../forge/locate.ts";
import { openForge } from "../../forge/open.ts";
import type { Database } from "../../store/database.ts";
import { withLease } from "../../store/leases.ts";
import { findRecord, loadReview } from "../../store/reviews.ts";
import { createRun, listRuns, runInputs, setRunState } from "../../store/runs.ts";
import { openWorkspace } from "../../store/workspace.ts";
import { executeRun } from "../execute.ts";
import { expireRuns, WAITING_EXPIRY_MS, waitingRun } from "../host/waiting.ts";
import { freezeInputs, type ResolvedOptions, resolveOptions } from "../inputs.ts";
import type { RunHooks } from "../run.ts";
import { captureFromApi, captureFromGit } from "./capture.ts";
import { pullSeries } from "./history.ts";
import { resume, unfinishedRun } from "./resume.ts";
import { refreshRulings } from "./rulings.ts";
import { type OpenedPull, pullSubject, pullTarget } from "./subject.ts";
import { cloneAt, openLightWorkspace } from "./workspace.ts";

/** Beyond the run's own time limit, for fetching and for clearing up. */
const LEASE_MARGIN_MINUTES = 30;

export async function reviewPull(cwd: string, request: ReviewRequest & { target: string }, hooks: RunHooks) {
  if (request.base || request.commit)
    throw new UserError("A pull request is reviewed from its own merge base. Drop --base and --commit.");
  const clone = await cloneAt(cwd);
  const { address, number, remote } = await locatePull(clone, request.target, request.host);
  const workspace = clone ? await openWorkspace(cwd) : await openLightWorkspace();
  const resolved = await resolveOptions(workspace.db, request, true);
  for (const text of resolved.notes) hooks.onEvent?.({ kind: "note", text });
  const forge = await openForge(address, hooks);
  const pull = await forge.pull(number);
  const lease = {
    name: pullSeries(pull.ref),
    activity: `${pullTarget(pull, !remote)} is being reviewed`,
    minutes: (resolved.options.timeoutMinutes ?? DEFAULT_TIMEOUT_MINUTES) + LEASE_MARGIN_MINUTES,
  };
  return withLease(workspace.db, lease, () =>
    reviewLeased({ workspace, forge, pull }, remote, request, resolved, hooks),
  );
}

async function reviewLeased(
  opened: OpenedPull,
  remote: string | undefined,
  request: ReviewRequest,
  resolved: ResolvedOptions,
  hooks: RunHooks,
): Promise<Review> {
  const { workspace, forge, pull } = opened;
  const { repo, db } = workspace;
  const { options } = resolved;
  const note = (text: string) => hooks.onEvent?.({ kind: "note", text });
  const series = pullSeries(pull.ref);
  const key = fingerprint([series, options], 16);

  const waiting = isHostModel(options.model) && !request.fresh ? await waitingRun(db, key, pull.head) : undefined;
  if (waiting) {
    if (waiting.head !== pull.head) note(`The head has moved since review ${waiting.id} began. --fresh starts again.`);
    return executeRun(workspace, waiting.id, hooks);
  }
  await clearOtherRuns(db, series, request.fresh);

  hooks.onEvent?.({ kind: "stage", stage: "plan", detail: `fetching the ${forge.traits.noun}` });
  const captured = remote
    ? await captureFromGit(repo, forge, pull, { remote, signal: hooks.signal })
    : await captureFromApi(repo, forge, pull);
  if (request.resume && !request.fresh) {
    const resumed = resume(db, series, { change: captured.change, request, options });
    if (resumed.id) {
      note(resumed.note);
      return executeRun(workspace, resumed.id, hooks);
    }
    captured.notes.push(resumed.note);
  } else if (!request.fresh && unfinishedRun(db, series)?.head === captured.change.head) {
    note("The last review of this head did not finish. This one starts afresh; --resume would go on with it.");
  }

  const { subject, unchanged } = await pullSubject(opened, captured, request, options);
  subject.notes.forEach(note);
  const inputs = await freezeInputs(workspace, subject, resolved);
  if (!unchanged || !stands(db, unchanged, inputs)) return executeRun(workspace, createRun(db, key, inputs), hooks);

  refreshRulings(db, unchanged, subject.decisions, pull.author);
  // It becomes the latest review again, which is the one that `onus post` and `onus show` take.
  setRunState(db, unchanged, "finished");
  hooks.onStart?.(unchanged);
  const stored = loadReview(db, unchanged);
  return { ...stored, usage: NO_USAGE, seconds: 0, notes: [...new Set([...subject.notes, ...stored.notes])] };
}

/** A run that waits for its host's answers has no process, so it holds the pull request until it expires. */
async function clearOtherRuns(db: Database, series: string, fresh = false): Promise<void> {
  for (const { id, state, updatedAt } of listRuns(db, { series })) {
    const expires = new Date(updatedAt + WAITING_EXPIRY_MS);
    if (state === "waiting" && !fresh && expires > new Date()) {
      throw new UserError(
        `Review ${id} of this pull request waits for its host's answers until ${expires.toISOString()}. Run its command again to go on, or add --fresh to drop it.`,
      );
    }
    if (state === "waiting") setRunState(db, id, "interrupted");
  }
  await expireRuns(db);
}

/** Whether the checks, too, would only say again what a review in this clone has said. */
function stands(db: Database, id: string, now: RunInputs): boolean {
  const finished = findRecord(db, id)?.axisEvidence.every(
    ({ state }) => state !== "partial" && state !== "unavailable",
  );
  const terms = ({ options: { run, gates }, settings, guidance }: RunInputs) =>
    fingerprint([run, gates, settings, guidance]);
  return finished === true && terms(runInputs(db, id)) === terms(now);
}
