import { HostedPull, type HostedRepository, type PullOptions } from "../hosted-repository.ts";
import { stamp } from "../loopback.ts";

export interface LineInput {
  path: string;
  line: number;
  body: string;
  side?: "LEFT" | "RIGHT";
  start_line?: number;
}

interface ReviewInput {
  body?: string;
  state?: "COMMENTED" | "APPROVED" | "CHANGES_REQUESTED" | "DISMISSED" | "PENDING";
  commit?: string;
  comments?: LineInput[];
}

/** Null is a deleted account. */
type User = string | null;
export type Reaction = ReturnType<typeof stamp> & { user: User; content: string };
export type IssueComment = ReturnType<typeof stamp> & {
  user: User;
  body: string;
  editedAt?: string;
  reactions?: Reaction[];
};
export type Review = IssueComment & { state: ReviewInput["state"]; commit: string };
export type LineComment = IssueComment & LineInput & { review: Review; replyTo?: number; resolved: boolean };

/** A pull request's state. Tests read and change these fields freely. */
export class GitHubPull extends HostedPull {
  createdAt = stamp().at;
  state: "open" | "closed" = "open";
  merged?: { by: string; at: string };
  mergeableState = "clean";
  requestedReviewers: string[] = [];
  /** Issues linked in the sidebar, as `owner/name#N`. */
  closes: string[] = [];
  comments: IssueComment[] = [];
  reviews: Review[] = [];
  lineComments: LineComment[] = [];
  reactions: Reaction[] = [];
  events: (ReturnType<typeof stamp> & { event: string })[] = [];
  private readonly moves = new Map<string, ReturnType<GitHubPull["readMoves"]>>();

  constructor(
    repository: HostedRepository,
    number: number,
    readonly url: string,
    options: PullOptions,
  ) {
    super(repository, number, `refs/pull/${number}/head`, options);
  }

  comment(user: User, body: string) {
    this.comments.push({ ...stamp(), user, body });
    return this.comments.at(-1);
  }

  edit(comment: IssueComment, body: string) {
    Object.assign(comment, { body, editedAt: stamp().at });
  }

  review(user: User, { body = "", state = "COMMENTED", commit = this.head, comments = [] }: ReviewInput = {}) {
    const review = { ...stamp(), user, body, state, commit };
    this.reviews.push(review);
    for (const comment of comments)
      this.lineComments.push({ side: "RIGHT", ...comment, ...stamp(), user, review, resolved: false });
    return review;
  }

  /** As on GitHub, a reply makes an empty review at the current head. */
  reply(user: User, to: LineComment, body: string) {
    this.lineComments.push({ ...to, ...stamp(), user, body, review: this.review(user), replyTo: to.id });
  }

  react(user: User, content: "+1" | "eyes" | "heart", to: { reactions?: Reaction[] } = this) {
    to.reactions = [...(to.reactions ?? []), { ...stamp(), user, content }];
  }

  /** Where a comment's line is now; null once a push has changed it. */
  currentLine({ review, path, line, side, replyTo }: LineComment): number | null {
    if (replyTo) return this.currentLine(this.lineComments.find(({ id }) => id === replyTo));
    if (review.commit === this.head || side === "LEFT") return line;
    const key = `${review.commit} ${this.head} ${path}`;
    if (!this.moves.has(key)) this.moves.set(key, this.readMoves(review.commit, path));
    const earlier = this.moves.get(key).filter(({ start, removed }) => start + Number(removed === 0) <= line);
    if (earlier.some(({ start, removed }) => line < start + removed)) return null;
    return earlier.reduce((moved, { removed, added }) => moved + added - removed, line);
  }

  private readMoves(commit: string, path: string) {
    const patch = this.repository.bare.git("diff-tree", "-p", "-U0", commit, this.head, "--", path);
    return [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))?/gm)].map(([, start, removed = 1, added = 1]) => ({
      start: Number(start),
      removed: Number(removed),
      added: Number(added),
    }));
  }
}
