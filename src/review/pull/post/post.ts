import { UserError } from "../../../core/errors.ts";
import type { Review } from "../../../core/review.ts";
import type { PullRef } from "../../../core/subject.ts";
import { count } from "../../../core/text.ts";
import { isFailure } from "../../../forge/failures.ts";
import { type Conversation, type Forge, ForgeError, type ReviewDraft } from "../../../forge/forge.ts";
import { addressOf, openForge } from "../../../forge/open.ts";
import { listDecisions } from "../../../store/decisions.ts";
import { withLease } from "../../../store/leases.ts";
import { loadReview, updateRecord } from "../../../store/reviews.ts";
import { runInputs } from "../../../store/runs.ts";
import { imageFolder, type Workspace } from "../../../store/workspace.ts";
import { buildInfo } from "../../../system/build-info.ts";
import { carriedDecisions, earlierRounds, pullSeries } from "../history.ts";
import { readRulings, refreshRulings } from "../rulings.ts";
import { isPostable } from "./distribute.ts";
import { type JudgedReview, planPost } from "./draft.ts";
import { type PostedEvent, postedEvent } from "./event.ts";
import { publishImages } from "./images.ts";
import { prose } from "./inert.ts";
import { readCommentKey } from "./inline-comments.ts";
import { withoutSecrets } from "./secrets.ts";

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
  const review = postable(loadReview(workspace.db, id));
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
    if (!(error instanceof ForgeError)) throw error;
    throw new ForgeError(
      error.kind,
      `${error.message}\nThe review is kept: \`onus post ${review.id}\` posts what is missing.`,
    );
  }
}

function postable(review: Review): JudgedReview & { pull: PullRef } {
  const { id, pull, verdict, event } = review;
  if (!pull)
    throw new UserError(`Review ${id} is of ${review.target}, not of a pull request. Run \`onus review NUMBER\`.`);
  if (review.effort !== "high")
    throw new UserError(
      `Review ${id} ran at ${review.effort} effort, and only high is posted. Run \`onus review ${pull.url} --comment\`.`,
    );
  if (!verdict || !event) throw new UserError(`Review ${id} is ${review.status}, so it has no verdict to post.`);
  return { ...review, pull, verdict, event };
}

async function post(
  { db, repo }: Workspace,
  forge: Forge,
  { id, pull: { number } }: { id: string; pull: PullRef },
  { dryRun, findings: selected, confirm = async () => false }: PostOptions,
): Promise<PostOutcome> {
  const [pull, conversation, viewer] = await Promise.all([
    forge.pull(number),
    forge.conversation(number),
    forge.viewer(),
  ]);
  const rounds = earlierRounds(db, pullSeries(pull.ref), conversation);
  const carried = carriedDecisions(rounds);
  refreshRulings(db, id, [...carried, ...(await readRulings(forge, conversation)).decisions], pull.author);
  const review = withoutSecrets(postable(loadReview(db, id)));
  const { subject, settings } = runInputs(db, id);
  const unread = (error: unknown) => {
    if (!(error instanceof ForgeError)) throw error;
    return undefined;
  };
  const ci = review.event === "approve" ? await forge.ci(pull).catch(unread) : undefined;
  let event = postedEvent(review.event, { pull, viewer, reviewed: review.head, ci });

  const ids = new Set([...review.findings, ...review.contract, ...review.snapshots].map((item) => item.id));
  const decisions = new Map([...carried, ...listDecisions(db)].map((decision) => [decision.id, decision]));
  const version = `Onus v${buildInfo().version}`;
  const signature = review.model ? `${prose(review.model, 100)} via ${version}` : version;
  const plan = await planPost({
    review,
    subject,
    conversation,
    event,
    style: { traits: forge.traits, signature: settings.attribution === false ? undefined : signature },
    decisions: withoutSecrets([...decisions.values()].filter((decision) => ids.has(decision.id))),
    selected,
    confirm,
  });
  const outcome = { review: id, resolvedThreads: 0, notes: plan.notes };
  if (dryRun)
    return { ...outcome, ...event, state: plan.repeats ? "already-posted" : "dry-run", payload: plan.draft(event, {}) };

  const images = plan.repeats
    ? { urls: {}, notes: [] }
    : await publishImages(forge, review, { number, folder: imageFolder(repo) });
  let payload = plan.draft(event, images.urls);
  const { url, alreadyPosted } = await forge.postReview(number, payload).catch((error: unknown) => {
    if (!isFailure(error, "event-refused")) throw error;
    event = { event: "comment", downgrade: `${forge.traits.name} lets this account only comment` };
    payload = plan.draft(event, images.urls);
    return forge.postReview(number, payload);
  });
  updateRecord(db, id, (record) => ({ ...record, posted: { url, ...event } }));
  const unfixed = new Set(
    [...review.findings, ...(rounds.at(-1)?.findings ?? [])].flatMap(({ id, status }) =>
      status === "resolved" ? [] : id,
    ),
  );
  const fixed = new Set(rounds.flatMap((round) => round.fixed).filter((id) => !unfixed.has(id)));
  const resolved = await resolveThreads(forge, number, conversation, fixed);
  return {
    ...outcome,
    ...event,
    state: alreadyPosted ? "already-posted" : "posted",
    url,
    resolvedThreads: resolved.done,
    notes: [...plan.notes, ...images.notes, ...resolved.notes],
    payload,
  };
}

/** A thread left open loses nothing, so a failure here does not fail the post. The next post tries again. */
async function resolveThreads(forge: Forge, number: number, { threads }: Conversation, fixed: ReadonlySet<string>) {
  const open = threads.filter((thread) => !thread.resolved && fixed.has(readCommentKey(thread)?.finding ?? ""));
  let done = 0;
  const left = (why: string) => ({
    done,
    notes: [`Left open ${count(open.length - done, "thread")} whose finding is fixed: ${why}`],
  });
  for (const thread of open) {
    if (!forge.resolveThread) return left(`Onus cannot resolve threads on ${forge.traits.name}.`);
    try {
      await forge.resolveThread(number, thread.id);
      done++;
    } catch (error) {
      if (!(error instanceof ForgeError)) throw error;
      return left(error.message);
    }
  }
  return { done, notes: [] };
}
