import { DEFAULT_TIMEOUT_MINUTES } from "../../core/budget.ts";
import { UserError } from "../../core/errors.ts";
import type { ReviewRequest } from "../../core/request.ts";
import type { Review } from "../../core/review.ts";
import { executeRun } from "../../review/execute.ts";
import { loadUserSettings } from "../../review/guidance/settings.ts";
import { resolveOptions } from "../../review/inputs.ts";
import type { RunHooks } from "../../review/run.ts";
import { review } from "../../review/start.ts";
import { requestCancellation } from "../../store/cancellation.ts";
import { withLease } from "../../store/leases.ts";
import { setRunState } from "../../store/runs.ts";
import { select } from "../capture.ts";
import { inputsOf, locateRun } from "../locate.ts";
import type { NamedReview } from "../operations.ts";
import type { Handlers, Studio } from "../studio.ts";
import { axisResults } from "./results.ts";

/** The work goes on after the request has been answered, until it ends or the server stops. */
export function launch({ runs, signal }: Studio, work: (hooks: RunHooks) => Promise<Review>) {
  let onStart = (_id: string) => {};
  const begun = new Promise<string>((resolve) => (onStart = resolve));
  const ended = work({ signal, onStart });
  runs.add(ended);
  ended.catch(() => {}).finally(() => runs.delete(ended));
  return { started: Promise.race([begun, ended.then(({ id }) => id)]), ended };
}

/** A review that ran none of the code must not be repeated as one that does. */
async function choicesOf(studio: Studio, named: NamedReview): Promise<ReviewRequest> {
  const { effort, model, baseUrl, run } = (await inputsOf(await locateRun(studio, named))).options;
  return { effort, model: model ?? undefined, noModel: !model, baseUrl, run: run !== "never" };
}

export const runHandlers = {
  async defaults({ repository, pr }, studio) {
    const { db } = await studio.repositories.get(repository);
    const { effort } = (await resolveOptions(db, { noModel: true }, pr !== undefined)).options;
    const model = studio.defaults.model || process.env.ONUS_MODEL || (await loadUserSettings()).model || null;
    return { model, effort };
  },

  async compute({ effort = "medium", run, gate, ...named }, studio) {
    const { clone, request } = await select(studio, named);
    const options = { ...request, trust: studio.defaults.trust, effort, run, gate, noModel: true };
    const result = await launch(studio, (hooks) => review(clone.repo.root, options, hooks)).ended;
    const { head, cohorts, contract, snapshots } = result;
    const located = await locateRun(studio, { repository: clone.repo.root, review: result.id });
    return { ...axisResults(located, result), head, cohorts, contract, snapshots };
  },

  async start({ repository, review: earlier, pr, target, base, commit, ...options }, studio) {
    const { clone, request } = await select(studio, { repository, review: earlier, pr, target, base, commit });
    const asBefore = earlier && !options.model && (await choicesOf(studio, { repository, review: earlier }));
    const { model, baseUrl, trust } = studio.defaults;
    // The Studio's address belongs to its provider: another vendor's key must not be sent there.
    const sameProvider = !options.model || !model || options.model.split("/")[0] === model.split("/")[0];
    const whole = { model, trust, baseUrl: sameProvider ? baseUrl : undefined, ...asBefore, ...request, ...options };
    const id = await launch(studio, (hooks) => review(clone.repo.root, whole, hooks)).started;
    return { review: id, state: (await locateRun(studio, { repository: clone.repo.root, review: id })).run.state };
  },

  async cancel(named, studio) {
    const { clone, run } = await locateRun(studio, named);
    if (run.state === "running") requestCancellation(clone.db, run.id);
    else if (run.state === "waiting") setRunState(clone.db, run.id, "interrupted");
    return {};
  },

  async resume(named, studio) {
    const { clone, run } = await locateRun(studio, named);
    if (run.state !== "interrupted")
      throw new UserError(`Review ${run.id} is ${run.state}. Only an interrupted review can be resumed.`);
    const lease = { name: run.series, activity: `${run.target} is being reviewed`, minutes: DEFAULT_TIMEOUT_MINUTES };
    const { started } = launch(studio, (hooks) => withLease(clone.db, lease, () => executeRun(clone, run.id, hooks)));
    return { review: await started, state: "running" };
  },
} satisfies Partial<Handlers>;
