import { isFailure, unless } from "../failures.ts";
import { type DraftComment, ForgeError, type PostResult, type ReviewDraft } from "../forge.ts";
import { marked, readMark } from "../post-mark.ts";
import type { GitHubClient } from "./client.ts";
import { listReviews } from "./conversation.ts";

const EVENTS = { approve: "APPROVE", comment: "COMMENT", "request-changes": "REQUEST_CHANGES" } as const;
const EVENT_REFUSED = /your own pull request|not permitted to approve/i;
const COMMIT_GONE = /commitOID is not part of the pull request/i;

/** One request carries the whole review, so it lands whole or not at all. */
export async function postReview(client: GitHubClient, number: number, draft: ReviewDraft): Promise<PostResult> {
  const viewer = await client.viewer();
  if (!viewer) throw new ForgeError("unauthenticated", `Posting needs a token. ${client.advice}`);
  const ourReviews = async () => (await listReviews(client, number)).filter(({ user }) => user?.login === viewer);
  const landed = (reviews: Awaited<ReturnType<typeof ourReviews>> = []) =>
    reviews.find(({ state, body }) => state !== "PENDING" && readMark(body, true).draftKey === draft.key);

  const before = await ourReviews();
  const earlier = landed(before);
  if (earlier) return { url: earlier.html_url, alreadyPosted: true };
  const pending = before.find(({ state }) => state === "PENDING");
  if (pending)
    throw new ForgeError(
      "pending-review",
      `${viewer} has a pending review on this pull request, and GitHub allows only one. Submit or discard it at ${pending.html_url}.`,
    );

  try {
    const { data } = await client.octokit.pulls.createReview({
      ...client.repo,
      pull_number: number,
      commit_id: draft.commit,
      event: EVENTS[draft.event],
      body: marked(draft),
      comments: draft.comments.map((comment) => ({ ...position(comment), body: marked(draft, comment) })),
    });
    return { url: data.html_url, alreadyPosted: false };
  } catch (error) {
    if (isFailure(error, "rejected") && EVENT_REFUSED.test(error.message))
      throw new ForgeError("event-refused", error.message);
    if (isFailure(error, "rejected") && COMMIT_GONE.test(error.message))
      throw new ForgeError(
        "head-moved",
        `A forced push took ${draft.commit.slice(0, 10)} out of the pull request. Review it again.`,
      );
    // GitHub often stores a large review and then times out.
    const stored = isFailure(error, "unreachable") && landed(await unless(ourReviews(), "unreachable", "rate-limited"));
    if (stored) return { url: stored.html_url, alreadyPosted: false };
    throw error;
  }
}

export async function withdrawBlock(client: GitHubClient, number: number, message: string): Promise<void> {
  const viewer = await client.viewer();
  for (const { id, user, state, body } of await listReviews(client, number)) {
    if (state === "CHANGES_REQUESTED" && readMark(body, user?.login === viewer).draftKey)
      await client.octokit.pulls.dismissReview({ ...client.repo, pull_number: number, review_id: Number(id), message });
  }
}

function position({ path, line, startLine = line, side }: DraftComment) {
  const name = side === "old" ? "LEFT" : "RIGHT";
  return { path, line, side: name, ...(startLine < line && { start_line: startLine, start_side: name }) };
}
