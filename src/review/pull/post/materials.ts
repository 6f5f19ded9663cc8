import type { ChangedFile } from "../../../core/change.ts";
import type { Decision } from "../../../core/decision.ts";
import { UserError } from "../../../core/errors.ts";
import type { Review } from "../../../core/review.ts";
import type { PullRef, Subject } from "../../../core/subject.ts";
import { unless } from "../../../forge/failures.ts";
import type { Conversation, Forge, Pull } from "../../../forge/forge.ts";
import type { Ledger } from "../../../forge/ledger.ts";
import { listDecisions } from "../../../store/decisions.ts";
import { loadReview } from "../../../store/reviews.ts";
import { runInputs } from "../../../store/runs.ts";
import type { Workspace } from "../../../store/workspace.ts";
import { buildInfo } from "../../../system/build-info.ts";
import { carriedDecisions, type EarlierRound, earlierRounds } from "../history.ts";
import { readRulings, refreshRulings } from "../rulings.ts";
import { type PostedEvent, postedEvent } from "./event.ts";
import { prose } from "./inert.ts";
import type { CommentStyle } from "./inline-comments.ts";
import { withoutSecrets } from "./secrets.ts";

/** From this many changed lines on, a forge may refuse to show a file's diff, and so to take a comment on it. */
const LARGE_DIFF_LINES = 400;

export type PostableReview = Review & Pick<Ledger, "verdict" | "event"> & { pull: PullRef };

/** All that a post is made from. Its text is already without secrets. */
export interface Materials {
  review: PostableReview;
  subject: Subject;
  pull: Pull;
  conversation: Conversation;
  rounds: EarlierRound[];
  event: PostedEvent;
  style: CommentStyle;
  /** The files that can take an inline comment. */
  commentable: ChangedFile[];
  /** Rulings that the ledger must carry, because no comment does. */
  decisions: Decision[];
}

export function postableReview(review: Review): PostableReview {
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

/** Reads the pull request as it is now, and gives the stored review today's rulings. */
export async function gatherMaterials({ db }: Workspace, forge: Forge, id: string, number: number): Promise<Materials> {
  const { subject, settings } = runInputs(db, id);
  const [pull, conversation, viewer] = await Promise.all([
    forge.pull(number),
    forge.conversation(number),
    forge.viewer(),
  ]);
  const rounds = earlierRounds(db, subject.series, conversation);
  const carried = carriedDecisions(rounds);
  // Only an account that may push is told who else may, yet anyone may post a review.
  const rulings = await unless(readRulings(forge, conversation), "forbidden");
  if (rulings) refreshRulings(db, id, [...carried, ...rulings.decisions], pull.author);
  const review = withoutSecrets(postableReview(loadReview(db, id)));

  const ci = review.event === "approve" ? await unless(forge.ci(pull), "forbidden", "not-found") : undefined;
  const ids = new Set([...review.findings, ...review.contract, ...review.snapshots].map((item) => item.id));
  const decisions = new Map([...carried, ...listDecisions(db)].map((decision) => [decision.id, decision]));
  const version = `Onus v${buildInfo().version}`;
  const signature = review.model ? `${prose(review.model, 100)} via ${version}` : version;
  return {
    review,
    subject,
    pull,
    conversation,
    rounds,
    event: postedEvent(review.event, { pull, viewer, reviewed: review.head, ci, rulingsRead: rulings !== undefined }),
    style: { traits: forge.traits, signature: settings.attribution === false ? undefined : signature },
    commentable: await commentableFiles(forge, review, subject),
    decisions: withoutSecrets([...decisions.values()].filter((decision) => ids.has(decision.id))),
  };
}

async function commentableFiles(forge: Forge, { findings, pull }: PostableReview, { change, light }: Subject) {
  const paths = new Set(findings.flatMap(({ locations }) => locations.map(({ path }) => path)));
  const large = change.files.some(({ path, added, deleted }) => paths.has(path) && added + deleted >= LARGE_DIFF_LINES);
  if (light || !large || !forge.files) return change.files;
  const { files } = await forge.files(pull.number);
  const shown = new Set(files.filter(({ withheld }) => !withheld).map(({ path }) => path));
  return change.files.filter(({ path }) => shown.has(path));
}
