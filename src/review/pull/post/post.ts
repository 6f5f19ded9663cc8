import { UserError } from "../../../core/errors.ts";
import type { PullRef } from "../../../core/subject.ts";
import { isFailure } from "../../../forge/failures.ts";
import { type Forge, ForgeError, type PostResult, type ReviewDraft } from "../../../forge/forge.ts";
import { addressOf, openForge } from "../../../forge/open.ts";
import { withLease } from "../../../store/leases.ts";
import { loadReview, updateRecord } from "../../../store/reviews.ts";
import { imageFolder, type Workspace } from "../../../store/workspace.ts";
import { pullSeries } from "../history.ts";
import { isPostable } from "./distribute.ts";
import { planPost } from "./draft.ts";
import type { PostedEvent } from "./event.ts";
import { publishImages } from "./images.ts";
import { gatherMaterials, postableReview } from "./materials.ts";
import { tidyUp } from "./tidy-up.ts";

const LEASE_MINUTES = 30;

export interface PostOptions {
  dryRun?: boolean;
  /** The ids to post; all that can be by default. The verdict is the whole review's either way. */
  findings?: string[];
  /** Asked before a comment goes on a line that has one of ours. With no one to ask, it does not go. */
  confirm?(question: string): Promise<boolean>;
  signal?: AbortSignal;
}

export interface PostOutcome extends PostedEvent {
  review: string;
  state: "posted" | "already-posted" | "dry-run";
  url?: string;
  resolvedThreads: number;
  notes: string[];
  payload: ReviewDraft;
}

/** Posts a finished review of a pull request. After any failure, calling it again adds only what is missing. */
export async function postReview(workspace: Workspace, id: string | undefined, options: PostOptions = {}) {
  const review = postableReview(loadReview(workspace.db, id));
  const unknown = options.findings?.find(
    (chosen) => !review.findings.some((finding) => finding.id === chosen && isPostable(finding)),
  );
  if (unknown)
    throw new UserError(
      `${unknown} is no open, high-confidence critical or suggestion of review ${review.id}. Leave it out.`,
    );
  const lease = {
    name: `post:${pullSeries(review.pull)}`,
    activity: `${review.target} is being posted to`,
    minutes: LEASE_MINUTES,
  };
  try {
    const forge = await openForge(addressOf(review.pull), options);
    return await withLease(workspace.db, lease, () => post(workspace, forge, review, options));
  } catch (error) {
    if (!(error instanceof ForgeError) || error.kind === "head-moved") throw error;
    throw new ForgeError(
      error.kind,
      `${error.message}\nThe review is kept: \`onus post ${review.id}\` posts what is missing.`,
    );
  }
}

async function post(
  workspace: Workspace,
  forge: Forge,
  { id, pull: { number } }: { id: string; pull: PullRef },
  options: PostOptions,
): Promise<PostOutcome> {
  const materials = await gatherMaterials(workspace, forge, id, number);
  const { review } = materials;
  const refused: string[] = [];
  const refusals: string[] = [];
  const choices = { selected: options.findings, refused, confirm: options.confirm ?? (async () => false) };
  let { event } = materials;
  let plan = await planPost(materials, choices);
  if (options.dryRun) {
    const state = plan.repeats ? "already-posted" : "dry-run";
    return { review: id, state, ...event, resolvedThreads: 0, notes: plan.notes, payload: plan.draft(event, {}) };
  }

  const folder = imageFolder(workspace.repo);
  const images = plan.repeats ? { urls: {}, notes: [] } : await publishImages(forge, review, { number, folder });
  // After a refusal of either kind, a lesser post can still land.
  const submit = async (): Promise<PostResult> => {
    try {
      return await forge.postReview(number, plan.draft(event, images.urls));
    } catch (error) {
      if (isFailure(error, "event-refused") && event.event !== "comment") {
        event = { event: "comment", downgrade: `${forge.traits.name} lets this account only comment` };
      } else if (isFailure(error, "rejected") && plan.comments.length > 0) {
        if (error.comment) refused.push(error.comment);
        // GitHub does not say which comment it refused.
        plan = await planPost(error.comment ? materials : { ...materials, commentable: [] }, choices);
        refusals.push(`What was refused inline will go in the summary: ${error.message}`);
      } else throw error;
      return submit();
    }
  };
  const { url, alreadyPosted } = await submit();
  updateRecord(workspace.db, id, (record) => ({ ...record, posted: { url, ...event } }));
  const { resolvedThreads, notes } = await tidyUp(forge, materials, event);
  return {
    review: id,
    state: alreadyPosted ? "already-posted" : "posted",
    url,
    ...event,
    resolvedThreads,
    notes: [...plan.notes, ...new Set(refusals), ...images.notes, ...notes],
    payload: plan.draft(event, images.urls),
  };
}
