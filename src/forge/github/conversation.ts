import { isFailure } from "../failures.ts";
import { type Comment, type Conversation, ForgeError, type Thread } from "../forge.ts";
import { readMark } from "../post-mark.ts";
import { type GitHubClient, PAGE, pullConnection } from "./client.ts";
import { loginOf } from "./pulls.ts";

interface Written {
  id: number | bigint;
  user: { login: string } | null;
  body?: string | null;
  html_url: string;
}

export function listReviews({ octokit, repo }: GitHubClient, number: number) {
  return octokit.paginate(octokit.pulls.listReviews, { ...repo, ...PAGE, pull_number: number });
}

/** What was written on a pull request, as GitHub gives it. A line comment of an unsubmitted review is left out. */
export async function listWriting(client: GitHubClient, number: number) {
  const { octokit, repo } = client;
  const [comments, reviews] = await Promise.all([
    octokit.paginate(octokit.issues.listComments, { ...repo, ...PAGE, issue_number: number }),
    listReviews(client, number),
  ]);
  // Read last: a review seen without its line comments would look clean.
  const lines = await octokit.paginate(octokit.pulls.listReviewComments, { ...repo, ...PAGE, pull_number: number });
  const drafts = new Set<unknown>(reviews.filter(({ state }) => state === "PENDING").map(({ id }) => id));
  return {
    comments,
    reviews: reviews.filter(({ id }) => !drafts.has(id)),
    lines: lines.filter((line) => !drafts.has(line.pull_request_review_id)),
    /** By the node id of a thread's first comment. Only GraphQL knows threads, and it needs a token. */
    threads: client.token && lines.length > 0 ? await listThreads(client, number) : new Map<string, never>(),
  };
}

export async function readConversation(client: GitHubClient, number: number): Promise<Conversation> {
  const [viewer, writing] = await Promise.all([client.viewer(), listWriting(client, number)]);
  const read = ({ id, user, body, html_url }: Written, createdAt = "") => {
    const ours = viewer !== undefined && user?.login === viewer;
    const { body: text, ...keys } = readMark(body ?? "", ours);
    const comment: Comment = { id: String(id), author: loginOf(user), ours, body: text, createdAt, url: html_url };
    return { comment, ...keys };
  };
  const threads = new Map<string, Thread>();
  for (const line of writing.lines) {
    const { comment, commentKey } = read(line, line.created_at);
    const root = String(line.in_reply_to_id ?? line.id);
    const wholeFile = line.subject_type === "file";
    const state = writing.threads.get(line.node_id);
    if (threads.has(root)) threads.get(root)?.comments.push(comment);
    else
      threads.set(root, {
        id: state?.id ?? line.node_id,
        path: line.path,
        line: wholeFile ? undefined : (line.line ?? undefined),
        side: line.side === "LEFT" ? "old" : "new",
        outdated: !wholeFile && !line.line,
        resolved: state?.isResolved ?? false,
        key: commentKey,
        comments: [comment],
      });
  }
  return {
    comments: writing.comments.map((data) => read(data, data.created_at).comment),
    reviews: writing.reviews.map((data) => {
      const { comment, draftKey } = read(data, data.submitted_at);
      return { ...comment, key: draftKey };
    }),
    threads: [...threads.values()],
  };
}

export async function resolveThread(client: GitHubClient, id: string): Promise<void> {
  const mutation = "mutation Resolve($id: ID!) { resolveReviewThread(input: { threadId: $id }) { thread { id } } }";
  await client.graphql(mutation, { id }).catch((error: unknown) => {
    if (!isFailure(error, "forbidden")) throw error;
    throw new ForgeError("forbidden", "GitHub lets only a token with `contents: write` resolve a thread.");
  });
}

async function listThreads(client: GitHubClient, number: number) {
  type Node = { id: string; isResolved: boolean; comments: { nodes: { id: string }[] } };
  const fields = "id isResolved comments(first: 1) { nodes { id } }";
  const threads = await pullConnection<Node>(client, number, "reviewThreads", fields);
  return new Map(threads.map((thread) => [thread.comments.nodes[0]?.id, thread]));
}
