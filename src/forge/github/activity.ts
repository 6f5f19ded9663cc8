import type { Activity, Signal } from "../activity.ts";
import { unless } from "../failures.ts";
import { ForgeError } from "../forge.ts";
import { listJobs } from "./ci.ts";
import { type GitHubClient, PAGE } from "./client.ts";
import { listWriting } from "./conversation.ts";
import { getPull, loginOf, toPull } from "./pulls.ts";

type Writing = Awaited<ReturnType<typeof listWriting>>;

const ATTEMPTS = 3;
const STATES = { APPROVED: "approved", CHANGES_REQUESTED: "changes-requested", COMMENTED: "commented" } as const;

/** A fixed number of requests, plus pages. The head is read again last, so that all of it is about one head. */
export async function readActivity(client: GitHubClient, number: number): Promise<Activity> {
  let data = await getPull(client, number);
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const activity = await readAtHead(client, data);
    data = await getPull(client, number);
    if (data.head.sha === activity.pull.head) return activity;
  }
  throw new ForgeError("head-moved", "The head kept moving while it was read. Run again when the pushes have ended.");
}

async function readAtHead(client: GitHubClient, data: Awaited<ReturnType<typeof getPull>>): Promise<Activity> {
  const { octokit, repo } = client;
  const { number, head } = data;
  const [jobs, reactions, events, commits, sameBranch] = await Promise.all([
    listJobs(client, head.sha),
    octokit.paginate(octokit.reactions.listForIssue, { ...repo, ...PAGE, issue_number: number }),
    octokit.paginate(octokit.issues.listEvents, { ...repo, ...PAGE, issue_number: number }),
    octokit.paginate(octokit.pulls.listCommits, { ...repo, ...PAGE, pull_number: number }),
    octokit.pulls.list({ ...repo, ...PAGE, state: "closed", head: head.label }),
  ]);
  const writing = await listWriting(client, number);
  const written = toSignals(writing);
  const checks = jobs.map(({ author, at, name, result, url, run }): Signal => {
    const body = [run?.output.title, run?.output.summary, run?.output.text].filter(Boolean).join("\n");
    return { kind: "check", author, at, name, result, url, body, commit: head.sha };
  });
  const committedAt = commits.find(({ sha }) => sha === head.sha)?.commit.committer?.date ?? "";
  // Some bots never take that 👀 off, so it lapses with their next word, and with a head that is newer than it.
  const eyes = (await eyesOnRequest(client, writing)).filter(
    ({ author, at }) =>
      at >= committedAt && [...written, ...checks].every((signal) => signal.author !== author || signal.at < at),
  );
  return {
    pull: toPull(client, data),
    signals: [...checks, ...reactions.map(toReaction), ...eyes, ...written],
    readyAt: events.findLast(({ event }) => event === "ready_for_review")?.created_at ?? data.created_at,
    mergeable: data.mergeable_state,
    mergedBy: data.merged_at ? loginOf(data.merged_by) : undefined,
    requestedReviewers: [
      ...(data.requested_reviewers ?? []).map(loginOf),
      ...(data.requested_teams ?? []).map(({ slug }) => slug),
    ],
    merges: commits
      .filter(({ parents }) => parents.length > 1)
      .map(({ sha, parents }) => ({ commit: sha, parents: parents.map((parent) => parent.sha) })),
    mergedBefore: sameBranch.data.find(
      (other) => other.merged_at && other.number < number && other.head.ref === head.ref,
    )?.number,
  };
}

/** A bot that is asked in a comment shows its 👀 there. Only the newest such comment is read, to keep the requests fixed. */
async function eyesOnRequest({ octokit, repo }: GitHubClient, { comments }: Writing): Promise<Signal[]> {
  const asking = comments.findLast(({ reactions }) => reactions?.eyes);
  if (!asking) return [];
  const query = { ...repo, ...PAGE, comment_id: Number(asking.id), content: "eyes" } as const;
  return ((await unless(octokit.paginate(octokit.reactions.listForIssueComment, query), "not-found")) ?? []).map(
    toReaction,
  );
}

function toReaction(reaction: { user: { login: string } | null; created_at: string; content: string }): Signal {
  return { kind: "reaction", author: loginOf(reaction.user), at: reaction.created_at, body: reaction.content };
}

function toSignals({ comments, reviews, lines, threads }: Writing): Signal[] {
  const reviewOf = new Map<unknown, (typeof reviews)[number]>(reviews.map((review) => [review.id, review]));
  return [
    ...comments.map(
      ({ user, updated_at, body, html_url }): Signal => ({
        kind: "comment",
        author: loginOf(user),
        at: updated_at,
        body: body ?? "",
        url: html_url,
      }),
    ),
    ...reviews.map(
      (review): Signal => ({
        kind: "review",
        author: loginOf(review.user),
        at: review.submitted_at ?? "",
        body: review.body ?? "",
        url: review.html_url,
        commit: review.commit_id ?? undefined,
        state: STATES[review.state as keyof typeof STATES] ?? "dismissed",
      }),
    ),
    ...lines
      .filter((line) => !line.in_reply_to_id)
      .map(
        (line): Signal => ({
          kind: "thread",
          // Copilot signs a review and its line comments with two different logins.
          author: loginOf(reviewOf.get(line.pull_request_review_id)?.user ?? line.user),
          at: line.created_at,
          body: line.body,
          url: line.html_url,
          // `commit_id` moves forward with every push.
          commit: line.original_commit_id,
          path: line.path,
          line: line.line ?? line.original_line ?? undefined,
          side: line.side === "LEFT" ? "old" : "new",
          outdated: line.subject_type !== "file" && !line.line,
          resolved: threads.get(line.node_id)?.isResolved ?? false,
        }),
      ),
  ];
}
